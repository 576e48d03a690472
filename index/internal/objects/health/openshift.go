package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/kinds"
	"braid/model"
)

// allConditions adds a fact for each of some types, normal or not, the worst first. It is for the few objects that speak for a cluster.
func (j *judge) allConditions(conditions Conditions, busy string, types ...string) {
	j.health.Judged = len(conditions) > 0
	for _, kind := range types {
		switch c := conditions.Get(kind); {
		case c.Status == "":
		case c.isBad():
			j.condition(c, model.Error)
			j.health.Status = cmp.Or(j.health.Status, strings.Replace(c.Type, "Available", "Unavailable", 1))
		case c.Type == busy && c.Status == "True", c.Type == "Available" && c.Status == "Unknown":
			j.condition(c, model.Warning)
		default:
			j.condition(c, model.Info)
		}
	}
	if conditions.Get(busy).Status == "True" {
		j.health.Status = cmp.Or(j.health.Status, busy)
	}
}

func (j *judge) operator() {
	conditions := ConditionsOf(j.StatusValue())
	j.allConditions(conditions, "Progressing", "Degraded", "Available", "Progressing")
	if c := conditions.Get("Upgradeable"); c.Status == "False" {
		j.condition(c, model.Warning)
	}
	if conditions.Get("Available").Status == "True" {
		j.health.Status = cmp.Or(j.health.Status, "Available")
	}
}

// part is what an operator lists among its related objects: all of a resource, or one by its name.
type part struct{ group, resource, name string }

// findParts gives the parts of each operator, and whether that operator is well.
func (s *shared) findParts() map[part]bool {
	parts := map[part]bool{}
	for _, operator := range s.catalog.OfKind("ClusterOperator") {
		status := operator.StatusValue()
		well := !slices.ContainsFunc(ConditionsOf(status), func(c Condition) bool { return c.isOverall() && c.isBad() })
		for related := range status.Get("relatedObjects").Items {
			p := part{related.Str("group"), related.Str("resource"), related.Str("name")}
			if wellSoFar, found := parts[p]; wellSoFar || !found {
				parts[p] = well
			}
		}
	}
	return parts
}

// isVouchedFor reports whether the object is a part of an operator that says that it is well.
// An operator sums up its parts' conditions, and leaves out those that are harmless or soon pass.
func (j *judge) isVouchedFor() bool {
	if _, builtIn := kinds.Lookup(j.Kind); builtIn {
		return false
	}
	resource := kinds.Plural(kinds.Bare(j.Kind))
	return j.parts()[part{j.Group, resource, j.Name}] || j.parts()[part{j.Group, resource, ""}]
}

// isInWellOperator reports whether the object's namespace is that of an operator that says that it is well.
// Each release of OpenShift ships some services that lead nowhere.
func (j *judge) isInWellOperator() bool { return j.parts()[part{"", "namespaces", j.Namespace}] }

func (j *judge) pool() {
	v := j.Value()
	status := v.Get("status")
	conditions := ConditionsOf(status)
	for _, c := range conditions {
		if c.Type != "Degraded" && c.isBad() { // it has the words that Degraded lacks
			j.condition(c, model.Error)
		}
	}
	j.allConditions(conditions, "Updating", "Degraded", "Updating", "Updated")
	j.health.Status = cmp.Or(j.health.Status, "Updated")
	if ready, all := status.Int("readyMachineCount"), status.Int("machineCount"); ready < all {
		j.add(Fact{
			Severity: model.Warning, Aspect: aspectReplicas, Status: fmt.Sprintf("%d/%d", ready, all), Reason: "ReplicasUnavailable",
			Headline: fmt.Sprintf("has %d of %d machines ready", ready, all), More: fields("ready", fmt.Sprint(ready), "desired", fmt.Sprint(all)),
		})
	}
	j.flag(v.Get("spec"), "paused", "Paused", "is paused")
}

// Phase is an install or an upgrade.
type Phase struct {
	Kind        string // "install" or "upgrade"
	Version     string
	First, Last time.Time // Last is zero while it goes on
	Completed   bool      // false too for one that the next cut short
}

// PhasesOf reads the history of a ClusterVersion, oldest first.
func PhasesOf(status objects.Value) (phases []Phase) {
	for step := range status.Get("history").Items {
		phases = append(phases, Phase{"upgrade", step.Str("version"), step.Time("startedTime"), step.Time("completionTime"), step.Str("state") == "Completed"})
	}
	if slices.Reverse(phases); len(phases) > 0 {
		phases[0].Kind = "install" // when it prunes the history, the operator keeps the first entry
	}
	return phases
}

func (j *judge) version() {
	status := j.StatusValue()
	conditions := ConditionsOf(status)
	j.allConditions(conditions, "Progressing", "Failing", "Available", "Progressing")
	j.health.Status = cmp.Or(j.health.Status, "Available")
	for _, c := range conditions {
		if c.Type == "ReleaseAccepted" && c.Status == "False" || c.Type == "Invalid" && c.Status == "True" {
			j.condition(c, model.Error)
		}
	}
	for _, phase := range PhasesOf(status) {
		reason, what := "Install", "the install of "+phase.Version
		if phase.Kind == "upgrade" {
			reason, what = "Upgrade", "the upgrade to "+phase.Version
		}
		step := Fact{Severity: model.Info, Past: !phase.Last.IsZero(), Aspect: aspectVersion, Reason: reason, More: fields("version", phase.Version)}
		step.Time, step.Status, step.Headline = phase.First, "Started", "started "+what
		j.add(step)
		if step.Time, step.Status, step.Headline = phase.Last, "Completed", "completed "+what; !phase.Completed {
			step.Status, step.Headline = "Partial", "left unfinished "+what
		}
		if !phase.Last.IsZero() {
			j.add(step)
		}
	}
}
