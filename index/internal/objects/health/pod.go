package health

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

// podJudge works on one pod.
type podJudge struct {
	*judge
	spec, status objects.Value
	conditions   Conditions
	containers   []Container
	unreadySince time.Time
}

func (j *judge) pod() {
	if j.Status.End == 0 {
		return // a manifest
	}
	p := podJudge{judge: j, status: j.StatusValue()}
	p.conditions, p.containers = ConditionsOf(p.status), ContainersOf(p.status)
	h, ready := &j.health, p.conditions.Get("Ready")
	h.Judged, h.Phase = true, p.status.Str("phase")
	h.Status = p.statusWord()
	h.Ready = ready.Status == "True" || ready.Status == "" && h.Phase == "Running" &&
		!slices.ContainsFunc(p.containers, func(c Container) bool { return !c.Init && !c.Ready })
	if ready.Status == "False" {
		p.unreadySince = ready.Time
	}
	h.Since = p.unreadySince
	switch {
	case h.Phase == "Succeeded":
	case h.Phase == "Failed" && j.Health.Phase == "": // the next round knows what became of the others
	case h.Phase == "Failed":
		p.failed()
	default:
		p.active()
	}
}

// specOf decodes the spec only for a pod that needs it. Most are well.
func (p *podJudge) specOf(c *Container) objects.Value {
	key := "containers"
	if c.Init {
		key = "initContainers"
	}
	for container := range p.podSpec().Get(key).Items {
		if container.Str("name") == c.Name {
			return container
		}
	}
	return objects.Value{}
}

func (p *podJudge) podSpec() objects.Value {
	if !p.spec.Has() {
		p.spec = p.Value().Get("spec")
	}
	return p.spec
}

// trouble is the severity of what keeps a pod from working. One that is being deleted is meant to stop.
func (p *podJudge) trouble(excused bool) model.Severity {
	return errorUnless(excused || !p.Deleted.IsZero() || p.health.Status == "Terminating")
}

func (p *podJudge) active() {
	if scheduled := p.conditions.Get("PodScheduled"); scheduled.Status == "False" {
		scheduled.Reason, scheduled.Time = cmp.Or(scheduled.Reason, "Unschedulable"), cmp.Or(scheduled.Time, p.Created)
		p.condition(scheduled, p.trouble(scheduled.Reason == "SchedulingGated" || p.awaitsPredecessor()))
		p.facts[len(p.facts)-1].Headline = "cannot be scheduled (" + scheduled.Reason + ")"
	}
	for i := range p.containers {
		p.container(&p.containers[i])
	}
	if !slices.ContainsFunc(p.facts, func(f Fact) bool { return !f.Past }) {
		p.unexplained()
	}
	if !p.health.Ready && p.Deleted.IsZero() || p.hasErrors() {
		p.references()
	}
}

// awaitsPredecessor reports whether a new pod has no node only because the one that it replaces has yet to leave its own.
func (p *podJudge) awaitsPredecessor() bool {
	if !p.isNew() || !p.podSpec().Has("affinity", "podAntiAffinity") {
		return false
	}
	workload := p.catalog.Workload(p.Object)
	return slices.ContainsFunc(p.catalog.In("Pod", p.Namespace), func(other *catalog.Object) bool {
		return !other.Deleted.IsZero() && p.clock.within(0, other.Deleted.Add(settling)) && p.catalog.Workload(other).Name == workload.Name
	})
}

// unexplained is for a pod that may not be ready, though none of its containers has a fault to show.
func (p *podJudge) unexplained() {
	starting := slices.IndexFunc(p.containers, func(c Container) bool { return c.isStarting() })
	ready, phase := p.conditions.Get("Ready"), p.health.Phase
	since := cmp.Or(p.unreadySince, p.status.Time("startTime"), p.Created)
	switch {
	case starting >= 0:
		c := &p.containers[starting]
		reason := cmp.Or(c.Reason, "ContainerCreating")
		f := c.fact(aspectWaiting, "Waiting", reason, "is waiting in "+reason, "image", c.Image)
		f.Time, f.Severity, f.Message = since, p.trouble(p.isStarting(since)), c.Words
		p.add(f)
	case phase == "Pending" && p.Node == "" && len(p.conditions) == 0 && (!p.Partial || !p.Printed.Row):
		scheduler := cmp.Or(p.podSpec().Str("schedulerName"), "default-scheduler")
		p.add(Fact{
			Time: since, Severity: p.trouble(p.isYoungerThan(settling/8) && (p.clock.Stated || p.Row != nil)), Aspect: aspectPhase, Status: phase, Reason: "NotScheduled",
			Headline: "is Pending, and its scheduler (" + scheduler + ") has not looked at it", More: fields("scheduler", scheduler),
		})
	case phase == "Pending" || phase == "Unknown":
		p.phase(p.status, phase, p.trouble(phase == "Pending" && p.isStarting(since)), since)
	case ready.Status == "False" && !slices.ContainsFunc(p.containers, func(c Container) bool { return !c.Init && c.Exit != nil }):
		p.condition(ready, p.trouble(p.isNew())) // its node is lost, or a readiness gate is shut
	}
}

// isStarting reports whether the pod is new, and nothing has gone wrong with it so far.
func (p *podJudge) isStarting(since time.Time) bool {
	if !p.isNew() && !p.clock.within(settling, since) {
		return false
	}
	warning, warned := p.catalog.LastWarning(p.Object)
	return !warned || warning.Count <= 1 && p.isYoungerThan(settling/4)
}

// statusWord is what kubectl get prints under STATUS.
func (p *podJudge) statusWord() string {
	if p.Partial && p.Printed.Row {
		if word := Cell(p.Row, "STATUS"); word != "" {
			return word
		}
	}
	word := cmp.Or(p.status.Str("reason"), p.health.Phase)
	if p.conditions.Get("PodScheduled").Reason == "SchedulingGated" {
		word = "SchedulingGated"
	}
	inits := slices.IndexFunc(p.containers, func(c Container) bool { return !c.Init })
	if inits < 0 {
		inits = len(p.containers)
	}
	for i, c := range p.containers[:inits] {
		switch {
		case p.conditions.Get("Initialized").Status == "True" || c.Exit != nil && c.Exit.isClean() || c.Running && c.Ready:
		case c.word() != "" && c.Reason != "PodInitializing":
			return "Init:" + c.word()
		default:
			return fmt.Sprintf("Init:%d/%d", i, inits)
		}
	}
	running := false
	for _, c := range slices.Backward(p.containers[inits:]) {
		word, running = cmp.Or(c.word(), word), running || c.Running && c.Ready
	}
	switch {
	case word == "Completed" && running && p.conditions.Get("Ready").Status == "True":
		return "Running"
	case word == "Completed" && running:
		return "NotReady"
	}
	return word
}

func (c *Container) word() string {
	if c.Exit != nil {
		return cmp.Or(c.Exit.Reason, "ExitCode:"+c.Exit.Code)
	}
	return c.Reason
}

// Cell is the value under a header in a row of kubectl get, which may be nil.
func Cell(row *objects.Printed, header string) string {
	if row != nil {
		for _, cell := range row.Cells {
			if cell.Header == header {
				return cell.Value
			}
		}
	}
	return ""
}
