package cause

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/objects/health"
	"braid/model"
)

// exitMeanings are the codes by which a shell or a signal says more than "it failed".
var exitMeanings = map[string]string{
	"0":   "its command ends with code 0, and is started again",
	"126": "exit code 126, its command cannot be executed",
	"127": "exit code 127, its command was not found",
	"132": "exit code 132, an illegal instruction",
	"134": "exit code 134, it aborted",
	"137": "exit code 137, killed by SIGKILL",
	"139": "exit code 139, a segmentation fault",
	"143": "exit code 143, stopped by SIGTERM",
}

// crash follows a container that exits to its last error, or else to its termination message or its exit code.
func (t tracer) crash() {
	if t.latest.Pod < 0 {
		return
	}
	run, exit := t.lastRun()
	words := LastWords(t.at, t.set, run)
	signalled := exit.Code == "137" || exit.Code == "143" || exit.Code == "0"
	switch cause := &t.in.Cause; {
	case exit.Reason == "OOMKilled":
		cause.Text, cause.Point, cause.Advice = exit.Reason, exit.Reason, "Compare the container's memory limit with what it needs, and look for a leak."
	case t.latest.Follows != nil && t.latest.Follows.Rule.Scope == rules.ScopeObject:
		cause.Advice = "It does not exit by itself. See the finding that explains this one."
	case words.IsError && (!signalled || words.After <= 1):
		t.quote(words, "That is the last error that the container logged before it exited. Mend what it names.")
	case exit.Words != "":
		*cause = incident.Cause{Text: complaint.Clip(exit.Words), Point: complaint.Clip(exit.Words), Advice: "That is the container's termination message. Mend what it names.", Traced: true}
	case words.Collected && !signalled && t.at.Index.Header(words.Row).Severity == model.Unknown:
		t.quote(words, "That is the last thing that the container printed before it exited.")
	default:
		if !words.Collected && !signalled && t.onlyCrash {
			_, unnamed := pastedTails(t.at, t.at.Index.Pods()[run.Pod])
			if stray := bestOf(t.at, t.set, unnamed); stray.IsError {
				t.quote(stray, "That is the last error in the log that came with the pod, which does not say whose it is. Mend what it names.")
				return
			}
		}
		if exit.Code != "" && !t.in.Rule.Title.Has(rules.ValueExitCode) {
			cause.Point = cmp.Or(exitMeanings[exit.Code], "exit code "+exit.Code)
		}
		cause.Advice = adviceWithoutWords(exit.Code, words.Collected)
	}
}

func adviceWithoutWords(code string, collected bool) string {
	switch {
	case code == "0":
		return "A pod that is restarted always needs a command that keeps running. Check its command and arguments, or make it a Job."
	case code == "137" || code == "143":
		return "Something stopped it from outside: look for a failed liveness probe among its events, and for a lack of memory in the kernel's log."
	case collected:
		return "Its log ends without an error. Check its command, arguments and environment."
	}
	return "The container's log was not collected. Its end will say why it exits: kubectl logs --previous."
}

// lastRun describes the last run to end of the container in trouble, from the pod's object or else from the records.
func (t tracer) lastRun() (Run, health.Exit) {
	run := Run{Pod: t.latest.Pod, Container: t.value(rules.ValueContainer), Latest: true}
	if pod := t.object(); pod != nil {
		for _, c := range health.ContainersOf(pod.StatusValue()) {
			exit := cmp.Or(c.Exit, c.Last)
			if exit == nil || c.Name != run.Container && (run.Container != "" || c.Ready) {
				continue
			}
			// A pod that has been well since keeps only its last exit, which may be another.
			if t.in.Ongoing() || exit.Finished.IsZero() || exit.Finished.Sub(t.latest.Last).Abs() <= t.in.Rule.Gap {
				run.Container, run.Started, run.Exit = c.Name, exit.Started, exit.Finished
				return run, *exit
			}
		}
	}
	if !t.in.Ongoing() && !t.latest.Last.IsZero() {
		run.Started, run.Exit = t.latest.First.Add(-time.Minute), t.latest.Last
	}
	exit := health.Exit{Code: t.value(rules.ValueExitCode)}
	for _, v := range t.latest.Covers {
		exit.Code = cmp.Or(strings.Clone(t.at.At(v.LastRow()).Text(t.set.Values[rules.ValueExitCode])), exit.Code)
	}
	return run, exit
}

// probe says how a failing probe is set up. Where the probe learns only that the program is unwell, the program's log says why.
func (t tracer) probe() {
	if t.latest.Pod < 0 || !t.in.Ongoing() {
		return
	}
	container, cause := t.value(rules.ValueContainer), &t.in.Cause
	if setUp := t.probeSetUp(container); setUp != "" {
		cause.Detail = "The probe is " + setUp + "."
	}
	const recent = 3
	timedOut := strings.Contains(cause.Text, "deadline exceeded") || strings.Contains(cause.Text, "Timeout")
	if timedOut || strings.Contains(cause.Text, "statuscode: 4") {
		return // the probe asks too much, or for the wrong thing
	}
	if complaint.WorthOf(t.set, cause.Text) == complaint.Reason && !t.set.ErrorWords.Unreachable.Match(cause.Text) {
		return // its own output says why
	}
	words := LastWords(t.at, t.set, Run{Pod: t.latest.Pod, Container: container, Latest: true})
	if words.IsError && (words.After <= recent || complaint.WorthOf(t.set, words.Point) == complaint.Reason) {
		t.quote(words, "The cause is the last error in the container's own log. Mend what it names.")
	}
}

// probeSetUp writes the probe in question much as kubectl describe does, or gives "".
func (t tracer) probeSetUp(container string) string {
	pod := t.object()
	if pod == nil {
		return ""
	}
	key := strings.ToLower(cmp.Or(t.value("probe"), "readiness")) + "Probe"
	for spec := range pod.Value().Get("spec", "containers").Items {
		probe := spec.Get(key)
		if container != "" && spec.Str("name") != container || !probe.Has() {
			continue
		}
		return fmt.Sprintf("%s, delay %ds, timeout %ds, every %ds, %d failures allowed", health.DescribeProbe(probe), probe.Int("initialDelaySeconds"),
			cmp.Or(probe.Int("timeoutSeconds"), 1), cmp.Or(probe.Int("periodSeconds"), 10), cmp.Or(probe.Int("failureThreshold"), 3))
	}
	return ""
}
