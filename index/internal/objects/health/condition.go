package health

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"braid/index/internal/objects"
	"braid/model"
)

// Condition is an entry of status.conditions.
type Condition struct {
	Type, Status, Reason, Message string
	Severity                      string // Cluster API and Knative say "Info" where False is no fault
	Time                          time.Time
}

// Conditions is the conditions of one object.
type Conditions []Condition

// ConditionsOf reads the conditions of a status. Some operators keep them in a mapping by type.
func ConditionsOf(status objects.Value) (all Conditions) {
	list := status.Get("conditions")
	for item := range list.Items {
		all = append(all, readCondition(item))
	}
	if len(all) == 0 {
		for key, item := range list.Fields {
			c := readCondition(item)
			c.Type = cmp.Or(c.Type, string(key))
			all = append(all, c)
		}
	}
	return slices.DeleteFunc(all, func(c Condition) bool { return c.Type == "" })
}

func readCondition(v objects.Value) (c Condition) {
	var updated time.Time
	for key, field := range v.Fields {
		switch string(key) {
		case "type":
			c.Type = field.Str()
		case "status":
			c.Status = field.Str()
		case "reason":
			c.Reason = field.Str()
		case "message":
			c.Message = strings.TrimSpace(field.Str())
		case "severity":
			c.Severity = field.Str()
		case "lastTransitionTime":
			c.Time = field.Time()
		case "lastUpdateTime":
			updated = field.Time()
		}
	}
	if c.Time = cmp.Or(c.Time, updated); c.Status == "true" || c.Status == "false" {
		c.Status = strings.ToUpper(c.Status[:1]) + c.Status[1:]
	}
	return c
}

// Get gives the last condition of a type, or the zero Condition.
func (all Conditions) Get(kind string) Condition {
	for _, c := range slices.Backward(all) {
		if c.Type == kind {
			return c
		}
	}
	return Condition{}
}

// A type's last word says which status is the bad one. Any other type, such as Progressing or ScalingLimited, says nothing of health.
var (
	goodWhenTrue = []string{"Ready", "Available", "Healthy", "Established", "Synced", "Reconciled", "Accepted", "Admitted", "Programmed", "Valid", "ResolvedRefs"}
	badWhenTrue  = []string{
		"Degraded", "Failed", "Failing", "Failure", "Error", "Errors", "Errored", "Stalled", "Unhealthy", "Unavailable", "Unreachable", "Invalid",
		"Pressure", "Problem", "Deadlock", "Faulted",
	}
	// A reason with one of these words says that somebody wants it so.
	intended = []string{"AsExpected", "Disabled", "NotConfigured", "NotEnabled", "NotRequired", "NotNeeded", "Removed", "Unmanaged", "Paused", "Suspend", "Stopped", "Hibernat", "Completed", "ScaledToZero", "NoTraffic", "NotApplicable", "Unused", "Standby"}
)

// isBad reports whether the condition's status is the unwanted one: Ready=False, KubeletNotReady=True, but not NoErrors=True.
func (c Condition) isBad() bool {
	last := max(strings.LastIndexFunc(c.Type, unicode.IsUpper), 0)
	if c.isOverall() {
		last = 0
	}
	before, word := c.Type[:last], c.Type[last:]
	negated := strings.HasSuffix(before, "Not") || strings.HasSuffix(before, "No")
	switch {
	case slices.Contains(goodWhenTrue, word):
		return c.Status == "False" && !negated || c.Status == "True" && negated
	case slices.Contains(badWhenTrue, word):
		return c.Status == "True" && !negated && !strings.HasSuffix(before, "On")
	}
	return false
}

// isOverall reports whether the condition speaks for the whole object, and not for a part as UpdateAvailable does.
func (c Condition) isOverall() bool {
	return slices.Contains(goodWhenTrue, c.Type) || slices.Contains(badWhenTrue, c.Type)
}

func (c Condition) isIntended() bool {
	return c.Severity == "Info" || slices.ContainsFunc(intended, func(word string) bool { return strings.Contains(c.Reason, word) })
}

// isUnconfigured reports whether the condition is about a feature that nobody has set up.
func (c Condition) isUnconfigured() bool {
	return slices.ContainsFunc([]string{"is empty", "not configured", "not enabled", "is disabled"}, func(words string) bool {
		return strings.HasSuffix(strings.TrimSuffix(c.Message, "."), words)
	})
}

// condition adds the fact of a condition's last transition.
func (j *judge) condition(c Condition, severity model.Severity) {
	headline := "became " + c.Type
	switch {
	case c.Status == "False" && slices.Contains(goodWhenTrue, c.Type):
		headline = "became not " + c.Type
	case c.Status != "True" || !strings.HasSuffix(c.Type, "ed") && !strings.HasSuffix(c.Type, "ing") && !slices.Contains(goodWhenTrue, c.Type):
		headline = "has " + c.Type + "=" + cmp.Or(c.Status, "Unknown")
	}
	if c.Reason != "" && c.Reason != c.Type {
		headline += " (" + c.Reason + ")"
	}
	reason := cmp.Or(c.Reason, c.Type)
	if c.Reason == "" && c.Status != "True" {
		reason = "Not" + c.Type
	}
	j.add(Fact{
		Time: c.Time, Severity: severity, Aspect: aspectCondition, Type: c.Type, Status: c.Status, Reason: reason,
		Headline: headline, Message: c.Message,
	})
}

// anyKind judges by the conventions of Kubernetes' API: conditions, and a phase.
func (j *judge) anyKind() {
	status := j.StatusValue()
	if !speaksOfHealth(status) {
		return
	}
	conditions := ConditionsOf(status)
	for parent := range status.Get("parents").Items { // the Gateway API's routes have a status for each gateway
		conditions = append(conditions, ConditionsOf(parent)...)
	}
	// What has run to its end, such as a build or a backup, is history however it ended.
	finished := j.Kind == "StorageVersionMigration" || status.Has("completionTime") || status.Has("completionTimestamp") || status.Has("finishedAt")
	if status.Str("reason") == "Copied" { // OLM repeats an operator's version in every namespace
		j.health.Status = status.Str("phase")
		return
	}
	if phase := status.Str("printableStatus"); phase == "Stopped" || phase == "Paused" { // a virtual machine that is not wanted ready
		j.health.Status = phase
		return
	}
	j.generalConditions(conditions, finished)
	j.generalPhase(status, finished)
}

// speaksOfHealth saves many passes over a status that has only figures, which can be long.
func speaksOfHealth(status objects.Value) bool {
	for key, field := range status.Fields {
		isPhase := slices.ContainsFunc(phasePaths, func(path []string) bool { return path[0] == string(key) })
		if (isPhase || string(key) == "conditions" || string(key) == "parents") && field.Has() {
			return true
		}
	}
	return false
}

func (j *judge) generalConditions(conditions Conditions, finished bool) {
	hasOverall := slices.ContainsFunc(conditions, Condition.isOverall)
	for _, c := range conditions {
		if c != conditions.Get(c.Type) { // some keep a history
			continue
		}
		j.health.Judged = j.health.Judged || c.isOverall() && c.Status != "Unknown"
		switch {
		case c.Type == "Succeeded" && c.Status == "False", c.Type == "Reachable" && c.Status == "False":
			j.condition(c, model.Warning)
		case !c.isBad():
			if slices.Contains(goodWhenTrue, c.Type) && c.Status == "True" {
				j.health.Status = cmp.Or(j.health.Status, c.Type)
			}
		case c.isIntended():
		case c.isOverall():
			j.condition(c, errorUnless(finished || j.isNew() || !j.Deleted.IsZero() || c.isUnconfigured() || j.isVouchedFor()))
		case c.Status == "True":
			j.condition(c, errorUnless(finished || hasOverall || j.isNew() || c.isUnconfigured() || j.isVouchedFor()))
		}
	}
	if j.hasErrors() {
		j.health.Status = ""
	}
}

var (
	// phasePaths are where operators put one word for an object's state. Some have two: a volume is "detached" and "faulted".
	phasePaths = [][]string{
		{"phase"}, {"state"}, {"health"}, {"health", "status"}, {"robustness"}, {"ceph", "health"}, {"connectionState", "lastObservedState"},
	}
	badPhases = []string{
		"failed", "failure", "error", "errored", "degraded", "faulted", "unavailable", "unhealthy", "lost", "red", "health_err", "transient_failure",
	}
	goodPhases = []string{"ready", "running", "succeeded", "complete", "completed", "available", "active", "bound", "healthy", "deployed"}
)

func (j *judge) generalPhase(status objects.Value, finished bool) {
	var phase string
	for _, path := range phasePaths {
		if word := status.Str(path...); phase == "" || slices.Contains(badPhases, strings.ToLower(word)) {
			phase = word
		}
	}
	j.health.Status = cmp.Or(phase, j.health.Status)
	j.health.Judged = j.health.Judged || slices.Contains(goodPhases, strings.ToLower(phase))
	if slices.Contains(badPhases, strings.ToLower(phase)) && !j.hasErrors() {
		j.phase(status, phase, errorUnless(finished || j.Kind == "InstallPlan"), status.Time("lastTransitionTime"))
	}
}

// phase adds the fact of a phase that is not the wanted one.
func (j *judge) phase(status objects.Value, phase string, severity model.Severity, since time.Time, more ...string) {
	reason, headline := cmp.Or(status.Str("reason"), status.Str("errorReason"), phase), "is "+phase
	if reason != phase {
		headline += " (" + reason + ")"
	}
	j.add(Fact{
		Time: since, Severity: severity, Aspect: aspectPhase, Status: phase, Reason: reason, Headline: headline,
		Message: strings.TrimSpace(cmp.Or(status.Str("message"), status.Str("errorMessage"))), More: fields(more...),
	})
}

// joinSome lists a few names, and says that there are more.
func joinSome(names []string) string {
	const most = 4
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}
