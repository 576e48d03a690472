package analyze

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const crashingPod = `{kind: Pod, apiVersion: v1, metadata: {name: app-0, namespace: shop}, spec: {nodeName: n1}, status: {phase: Running, containerStatuses: [{name: main,
  restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, startedAt: "2031-05-06T12:57:45Z", finishedAt: "2031-05-06T12:57:59Z"}}}]}}`

// Each case is the end of a program's log, and a regexp for the reason why it stopped.
func TestTheReasonIsQuotedFromAmongTheLastWords(t *testing.T) {
	rules := must(LoadRules())
	for _, c := range readCases(t, "last-words.txt") {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			writeFile(t, filepath.Join(dir, "pod", "pod.yaml"), crashingPod)
			writeFile(t, filepath.Join(dir, "pod", "namespaces/shop/pods/app-0/main/main/logs/previous.log"), c.script)
			writeFile(t, filepath.Join(dir, "alone", "app.log"), c.script)
			for _, form := range []string{"pod", "alone"} {
				findings := findingsOf(t, rules, open(t, rules, filepath.Join(dir, form)).All())
				if len(findings) == 0 || !regexp.MustCompile(strings.TrimSpace(c.want)).MatchString(findings[0].Cause) {
					t.Errorf("%s: the first cause is not /%s/:\n%s", form, strings.TrimSpace(c.want), summarize(findings))
				}
			}
		})
	}
}
