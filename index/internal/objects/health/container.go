package health

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"braid/index/internal/objects"
	"braid/model"
	"braid/model/figure"
)

// Container is the status of one of a pod's containers.
type Container struct {
	Name, Image   string // a row of kubectl get gives one container, without a name, for them all
	ID            string // of its current run
	Init, Ready   bool
	Restarts      int
	Waiting       bool
	Reason, Words string // why it waits
	Running       bool
	Started       time.Time
	Exit, Last    *Exit // how it has ended, and how it ended the time before
}

// Exit is how one run of a container ended.
type Exit struct {
	Code              string // "" where kubectl's text gives none
	Reason, Words, ID string
	Started, Finished time.Time
}

// ContainersOf reads the statuses of a pod's containers, init containers first.
func ContainersOf(status objects.Value) (all []Container) {
	var regular []Container
	for key, list := range status.Fields {
		switch string(key) {
		case "initContainerStatuses":
			for item := range list.Items {
				all = append(all, readContainer(item, true))
			}
		case "containerStatuses":
			for item := range list.Items {
				regular = append(regular, readContainer(item, false))
			}
		}
	}
	return append(all, regular...)
}

func readContainer(v objects.Value, init bool) Container {
	c := Container{Init: init}
	for key, field := range v.Fields {
		switch string(key) {
		case "name":
			c.Name = field.Str()
		case "image":
			c.Image = field.Str()
		case "containerID":
			c.ID = withoutRuntime(field.Str())
		case "ready":
			c.Ready = field.Bool()
		case "restartCount":
			c.Restarts = field.Int()
		case "lastState":
			c.Last = readExit(field.Get("terminated"))
		case "state":
			waiting, running := field.Get("waiting"), field.Get("running")
			c.Waiting, c.Reason, c.Words = waiting.Has(), waiting.Str("reason"), strings.TrimSpace(waiting.Str("message"))
			c.Running, c.Started, c.Exit = running.Has(), running.Time("startedAt"), readExit(field.Get("terminated"))
		}
	}
	return c
}

func readExit(v objects.Value) *Exit {
	if !v.Has() {
		return nil
	}
	return &Exit{
		Code: v.Str("exitCode"), Reason: v.Str("reason"), Words: strings.TrimSpace(v.Str("message")), ID: withoutRuntime(v.Str("containerID")),
		Started: v.Time("startedAt"), Finished: v.Time("finishedAt"),
	}
}

func (e *Exit) isClean() bool {
	return e.Reason != "OOMKilled" && (e.Code == "0" || e.Code == "" && e.Reason == "Completed")
}

// ran is how long the run lasted, or a negative duration where that is not known.
func (e *Exit) ran() time.Duration {
	if e.Started.IsZero() || e.Finished.IsZero() {
		return -1
	}
	return e.Finished.Sub(e.Started)
}

func (c *Container) isStarting() bool {
	return c.Waiting && (c.Reason == "" || c.Reason == "ContainerCreating" || c.Reason == "PodInitializing")
}

// subject is how a headline about the container starts.
func (c *Container) subject() string {
	switch {
	case c.Name == "" && c.Init:
		return "has an init container that "
	case c.Name == "":
		return ""
	case c.Init:
		return "init container " + c.Name + " "
	}
	return "container " + c.Name + " "
}

func (c *Container) fact(aspect, status, reason, headline string, more ...string) Fact {
	if c.Restarts > 0 {
		headline += "; " + figure.Plural(c.Restarts, "restart")
	}
	if more = append(more, "restarts", strconv.Itoa(c.Restarts)); c.Init {
		more = append(more, "init", "true")
	}
	return Fact{Aspect: aspect, Status: status, Reason: reason, Headline: c.subject() + headline, Container: c.Name, More: fields(more...)}
}

// isFlapping reports whether a running container is only between two crashes: it has restarted often,
// its last run was short, and this one has not yet lasted much longer. A node's reboot ends a run as Unknown.
func (p *podJudge) isFlapping(c *Container) bool {
	const often, shortRun = 3, 10 * time.Minute
	if c.Last == nil || c.Restarts < often || c.Last.Reason == "Unknown" || c.Last.ran() < 0 || c.Last.ran() > shortRun {
		return false
	}
	return p.clock.Start.Sub(cmp.Or(c.Started, c.Last.Finished)) <= max(2*c.Last.ran(), settling) && (p.clock.Sure || !c.Ready)
}

// container adds the facts of one container of a pod that has not finished.
func (p *podJudge) container(c *Container) {
	down := !c.Running && !c.Ready && (c.Exit == nil || !c.Exit.isClean())
	if c.Waiting && !c.isStarting() {
		f := c.fact(aspectWaiting, "Waiting", c.Reason, "is waiting in "+c.Reason, "image", c.Image)
		if f.Time, f.Severity, f.Message = p.unreadySince, p.trouble(false), c.Words; c.Last != nil && c.Reason == "CrashLoopBackOff" {
			f.Time = cmp.Or(c.Last.Finished, f.Time)
			p.health.Message = cmp.Or(p.health.Message, strings.TrimSuffix(c.subject()+c.Last.describe()+": "+c.Last.gist(), ": "))
		}
		p.add(f)
	}
	if c.Exit != nil && !c.Exit.isClean() {
		p.exit(c, c.Exit, p.trouble(false), false)
	}
	switch {
	case c.Last == nil:
	case down && !c.isStarting() && c.Exit == nil || p.isFlapping(c):
		p.exit(c, c.Last, p.trouble(false), false)
	case c.Last.isClean():
		p.exit(c, c.Last, model.Info, true)
	default:
		p.exit(c, c.Last, model.Warning, true)
	}
	if c.Running && !c.Ready && (!c.Init || p.health.Phase == "Pending") {
		p.unready(c)
	}
}

func (e *Exit) describe() string {
	text := "exited"
	if e.Reason == "OOMKilled" {
		text = "was OOMKilled"
	} else if e.Reason != "" && e.Reason != "Error" && e.Reason != "Completed" {
		text = "ended in " + e.Reason
	}
	if e.Code != "" {
		text += " with code " + e.Code
	} else if e.Reason == "Error" {
		text += " with an error"
	}
	if ran := e.ran(); ran >= time.Second {
		text += " after " + figure.Duration(ran)
	}
	return text
}

var errorLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[EF]\d{4} |(?i:\b(panic|fatal|error|exception)\b)`)
})

// gist is the line of a termination message that says why. The message is often the tail of a log,
// so that is its last error, or else its last line, before any stack trace.
func (e *Exit) gist() string {
	var last, lastError string
	for line := range strings.Lines(e.Words) {
		if strings.HasPrefix(line, "goroutine ") && last != "" {
			break
		}
		if isFrame := line[0] == '\t' || line[0] == ' '; isFrame || strings.TrimSpace(line) == "" {
			continue
		}
		if last = strings.TrimSpace(line); errorLine().MatchString(last) {
			lastError = last
		}
	}
	return cmp.Or(lastError, last)
}

func (p *podJudge) exit(c *Container, e *Exit, severity model.Severity, past bool) {
	started := ""
	if !e.Started.IsZero() {
		started = e.Started.Format(time.RFC3339)
	}
	reason := cmp.Or(e.Reason, "Error")
	f := c.fact(aspectTerminated, "Terminated", reason, e.describe(), "exitCode", e.Code, "startedAt", started, "containerID", e.ID,
		"memoryLimit", p.specOf(c).Str("resources", "limits", "memory"))
	if f.Time, f.Severity, f.Past, f.Message = e.Finished, severity, past, e.gist(); f.Message != e.Words {
		f.More = append(f.More, model.Field{Key: "terminationMessage", Value: e.Words})
	}
	p.add(f)
}

// unready is for a container that runs but is not ready. Its probes say how long its start may take.
func (p *podJudge) unready(c *Container) {
	spec := p.specOf(c)
	readiness, startup := spec.Get("readinessProbe"), spec.Get("startupProbe")
	allowed := time.Minute + time.Duration(readiness.Int("initialDelaySeconds")+startup.Int("initialDelaySeconds"))*time.Second
	if c.Init || startup.Has() {
		allowed += time.Minute
	}
	starting := c.Restarts == 0 && p.isYoungerThan(allowed) || c.Restarts <= 1 && p.clock.within(allowed, c.Started)
	headline := "is running but not ready"
	if c.Init {
		headline = "has not finished"
	}
	f := c.fact(aspectUnready, "Running", "NotReady", headline, "probe", DescribeProbe(readiness))
	f.Time, f.Severity = p.unreadySince, p.trouble(starting)
	p.add(f)
}

// DescribeProbe writes a probe much as kubectl describe does.
func DescribeProbe(probe objects.Value) string {
	switch {
	case probe.Has("httpGet"):
		return fmt.Sprintf("http-get :%s%s", probe.Str("httpGet", "port"), probe.Str("httpGet", "path"))
	case probe.Has("tcpSocket"):
		return "tcp-socket :" + probe.Str("tcpSocket", "port")
	case probe.Has("grpc"):
		return "grpc :" + probe.Str("grpc", "port")
	case probe.Has("exec"):
		return "exec" // its command may hold a password
	}
	return ""
}

// withoutRuntime gives "ab12" for "cri-o://ab12".
func withoutRuntime(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }
