package analyze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"braid/index"
)

// A script is a small bundle in shorthand, a record a line:
//
//	WHEN NODE PROGRAM PAYLOAD
//
// WHEN is a time after the start, such as 90s, or FROM..TO/STEP for repeats. A payload that opens
// like "E prober]" gets a klog header. The program "events" takes "TYPE REASON OBJECT COUNT MESSAGE",
// for an event that repeated every ten seconds. OBJECT is a node, namespace/pod, or ?name for no kind.
// @name stands for the pod's UID, and #name for a container's ID.
//
// Each "-- file NAME" line after those opens a file, such as objects or a pod's log. The bundle was then collected an hour after the start.
var scriptStart = time.Date(2031, time.May, 6, 12, 0, 0, 0, time.UTC)

var (
	klogShorthand = regexp.MustCompile(`^([IWEF]) (\w+)\] `)
	idShorthand   = regexp.MustCompile(`[@#][a-z][\w-]*`)
)

func expandIDs(text string) string {
	return idShorthand.ReplaceAllStringFunc(text, func(name string) string {
		sum := crc32.ChecksumIEEE([]byte(name[1:]))
		switch {
		case name[0] == '#':
			return strings.Repeat(fmt.Sprintf("%08x", sum), 8)
		case strings.HasPrefix(name, "@static"):
			return strings.Repeat(fmt.Sprintf("%08x", sum), 4)
		}
		return fmt.Sprintf("%08x-1111-4222-8333-444455556666", sum)
	})
}

func scriptTimes(t testing.TB, when string) (times []time.Time) {
	var d []time.Duration
	for _, text := range strings.Split(strings.Replace(when, "..", "/", 1), "/") {
		parsed, err := time.ParseDuration(text)
		if err != nil {
			t.Fatal(err)
		}
		d = append(d, parsed)
	}
	if len(d) == 1 {
		d = []time.Duration{d[0], d[0], 1}
	}
	for at := d[0]; at <= d[1]; at += d[2] {
		times = append(times, scriptStart.Add(at))
	}
	return times
}

func scriptEvent(at time.Time, node, payload string) string {
	f := strings.SplitN(payload, " ", 5)
	object := fmt.Sprintf(`"kind":"Node","name":%q`, f[2])
	if namespace, name, isPod := strings.Cut(f[2], "/"); isPod {
		object = fmt.Sprintf(`"kind":"Pod","namespace":%q,"name":%q,"uid":%q,"fieldPath":"spec.containers{main}"`, namespace, name, expandIDs("@"+name))
	}
	if name, hasNoKind := strings.CutPrefix(f[2], "?"); hasNoKind {
		object = fmt.Sprintf(`"name":%q`, name)
	}
	first := at.Add(-10 * time.Second * time.Duration(must(strconv.Atoi(f[3]))-1))
	message, _ := json.Marshal(f[4])
	return fmt.Sprintf(`{"kind":"Event","involvedObject":{%s},"type":%q,"reason":%q,"count":%s,"message":%s,"firstTimestamp":%q,"lastTimestamp":%q,"source":{"component":"kubelet","host":%q}}`,
		object, f[0], f[1], f[3], message, first.Format(time.RFC3339), at.Format(time.RFC3339), node)
}

func openScript(t testing.TB, rules *Rules, script string) *index.Index {
	t.Helper()
	script, files := cutFiles(expandIDs(script))
	var journal, events []string
	for number, line := range strings.FieldsFunc(strings.TrimSpace(script), func(r rune) bool { return r == '\n' }) {
		f := strings.SplitN(strings.TrimSpace(line), " ", 4)
		for _, at := range scriptTimes(t, f[0]) {
			if f[2] == "events" {
				events = append(events, scriptEvent(at, f[1], f[3]))
				continue
			}
			at = at.Add(time.Duration(number+1) * time.Microsecond)
			payload := klogShorthand.ReplaceAllString(f[3], "${1}"+at.Format("0102 15:04:05.000000")+"     700 ${2}.go:42] ")
			journal = append(journal, fmt.Sprintf("%s %s %s[700]: %s\n", at.Format("2006-01-02T15:04:05.000000-07:00"), f[1], f[2], payload))
		}
	}
	slices.Sort(journal)
	if len(journal) > 0 {
		files["journal.log"] = strings.Join(journal, "")
	}
	if len(events) > 0 {
		files["events.json"] = `{"kind":"EventList","apiVersion":"v1","items":[` + "\n" + strings.Join(events, ",\n") + "\n]}\n"
	}
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
	return open(t, rules, dir)
}

// cutFiles takes the files off the end of a script.
func cutFiles(script string) (lines string, files map[string]string) {
	parts := strings.Split("\n"+script, "\n-- file ")
	files = map[string]string{}
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "\n")
		files[name], files["timestamp"] = strings.TrimSpace(text)+"\n", "2031-05-06 13:00:00 +0000 UTC\n"
	}
	return parts[0], files
}

func writeFile(t testing.TB, path, text string) string {
	t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t testing.TB, rules *Rules, path string) *index.Index {
	t.Helper()
	ix := must(index.Open(t.Context(), []string{path}, index.Options{Noise: rules.Noise, Finding: rules.Evidence, SpoolDir: t.TempDir()}))
	t.Cleanup(func() { ix.Close() })
	return ix
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// scriptCase is a "== name" line, a script, and the "=> " lines that it should give.
type scriptCase struct{ name, script, want string }

func readCases(t *testing.T, glob string) (cases []scriptCase) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join("testdata", glob))) {
		for line := range strings.Lines(string(must(os.ReadFile(path)))) {
			if name, ok := strings.CutPrefix(line, "== "); ok {
				cases = append(cases, scriptCase{name: strings.TrimSpace(name)})
			} else if want, ok := strings.CutPrefix(line, "=> "); ok {
				cases[len(cases)-1].want += want
			} else if line != "\n" {
				cases[len(cases)-1].script += line
			}
		}
	}
	if len(cases) == 0 {
		t.Fatalf("no cases in %s", glob)
	}
	return cases
}

func sinceStart(at time.Time) time.Duration { return at.Sub(scriptStart).Truncate(time.Second) }
