package health

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

// Replicas gives how many of a workload's pods are ready, and how many it should have.
func Replicas(kind string, spec, status objects.Value) (ready, desired int) {
	if kind == "DaemonSet" {
		return status.Int("numberReady"), status.Int("desiredNumberScheduled")
	}
	if desired = spec.Int("replicas"); !spec.Has("replicas") {
		desired = status.Int("replicas")
	}
	return max(status.Int("readyReplicas"), status.Int("availableReplicas")), desired
}

func (j *judge) workload() {
	if j.Status.End == 0 && j.UID == "" {
		return // a manifest
	}
	v := j.Value()
	spec, status := v.Get("spec"), v.Get("status")
	conditions := ConditionsOf(status)
	ready, desired := Replicas(j.Kind, spec, status)
	if cell := Cell(j.Row, "READY"); cell != "" { // a description counts the pods that run, ready or not
		ready, _ = strconv.Atoi(strings.Split(cell, "/")[0])
	}
	j.health.Judged, j.health.Status = true, fmt.Sprintf("%d/%d", ready, desired)
	if desired == 0 || !j.Deleted.IsZero() {
		return
	}
	if refused := conditions.Get("ReplicaFailure"); refused.Status == "True" {
		j.condition(refused, model.Error)
	}
	if j.catalog.Owner(j.Object) != nil && (j.Kind == "ReplicaSet" || j.Kind == "ReplicationController") {
		j.health.Judged = ready >= desired // its deployment says the rest
		return
	}
	available, progressing := conditions.Get("Available"), conditions.Get("Progressing")
	if ready < desired {
		j.shortfall(ready, desired, available)
	}
	if progressing.Status == "False" {
		j.condition(progressing, errorUnless(ready >= desired && status.Int("unavailableReplicas") == 0 && status.Int("updatedReplicas") >= desired))
	}
	if available.Status == "False" && ready < desired {
		j.condition(available, errorUnless(!j.hasErrors()))
	}
	j.flag(spec, "paused", "Paused", "has its rollout paused")
	if j.hasErrors() {
		j.needs(model.Error, "ServiceAccount", spec.Str("template", "spec", "serviceAccountName"))
	}
}

// shortfall is no error while the pods that are not ready are all there, and only starting.
func (j *judge) shortfall(ready, desired int, available Condition) {
	pods := j.catalog.Pods(j.Object)
	if len(pods) == 0 && j.Kind == "Deployment" { // its replica sets were not collected
		pods = j.catalog.Selected(j.Object)
	}
	pods = slices.DeleteFunc(slices.Clone(pods), func(pod *catalog.Object) bool { return pod.Health.Phase == "Failed" || pod.Health.Phase == "Succeeded" })
	var since time.Time
	if available.Status == "False" {
		since = available.Time
	}
	troubled, starting := false, false
	for _, pod := range pods {
		troubled, starting = troubled || pod.Health.Unhealthy, starting || !pod.Health.Ready
		since = cmp.Or(since, pod.Health.Since)
	}
	inTurn := j.Kind == "StatefulSet" && starting // it makes its pods one by one
	excused := !troubled && (len(pods) >= desired || inTurn || j.isYoungerThan(settling/4))
	j.add(Fact{
		Time: since, Severity: errorUnless(excused), Aspect: aspectReplicas, Status: j.health.Status, Reason: "ReplicasUnavailable",
		Headline: fmt.Sprintf("has %d of %d replicas ready", ready, desired), More: fields("ready", strconv.Itoa(ready), "desired", strconv.Itoa(desired)),
	})
}

func (j *judge) job() {
	if j.Status.End == 0 && j.UID == "" {
		return
	}
	status := j.StatusValue()
	conditions := ConditionsOf(status)
	failed := conditions.Get("Failed")
	j.health.Judged, j.health.Status = true, "Running"
	switch {
	case isComplete(status):
		j.health.Status = "Complete"
	case failed.Status == "True":
		j.health.Status = "Failed"
		past := j.hasSucceededSince()
		if past {
			j.condition(failed, model.Info)
		} else {
			j.condition(failed, model.Error)
		}
		j.facts[len(j.facts)-1].Past = past
	case conditions.Get("Suspended").Status == "True":
		j.health.Status = "Suspended"
	case status.Int("failed") > 0 || j.Partial:
		j.health.Judged = false // it is still trying, so its pods speak for themselves
	}
}

func isComplete(status objects.Value) bool {
	return status.Has("completionTime") || ConditionsOf(status).Get("Complete").Status == "True"
}

// hasSucceededSince reports whether a later run of the job's CronJob went well.
func (j *judge) hasSucceededSince() bool {
	owner := j.catalog.Owner(j.Object)
	if owner != nil && owner.StatusValue().Time("lastSuccessfulTime").After(j.Created) && !j.Created.IsZero() {
		return true
	}
	workload := j.catalog.Workload(j.Object)
	return workload.Kind != "Job" && j.completions()[family{j.Namespace, workload.Kind, workload.Name}].After(j.Created)
}

// findCompletions gives the creation of the latest job of each family that has completed.
func (s *shared) findCompletions() map[family]time.Time {
	latest := map[family]time.Time{}
	for _, job := range s.catalog.OfKind("Job") {
		workload := s.catalog.Workload(job)
		if f := (family{job.Namespace, workload.Kind, workload.Name}); job.Created.After(latest[f]) && isComplete(job.StatusValue()) {
			latest[f] = job.Created
		}
	}
	return latest
}

func (j *judge) cronJob() {
	if j.Value().Bool("spec", "suspend") {
		j.health.Status = "Suspended"
		j.add(Fact{Severity: model.Info, Aspect: aspectSpec, Status: "True", Reason: "Suspended", Headline: "is suspended"})
	}
}

func (j *judge) autoscaler() {
	v := j.Value()
	conditions := ConditionsOf(v.Get("status"))
	j.health.Judged = len(conditions) > 0
	for _, c := range conditions {
		if (c.Type == "AbleToScale" || c.Type == "ScalingActive") && c.Status == "False" && c.Reason != "ScalingDisabled" {
			j.condition(c, errorUnless(j.isNew() || j.clock.within(settling, c.Time)))
		}
	}
	target := v.Get("spec", "scaleTargetRef")
	if kind, name := target.Str("kind"), target.Str("name"); j.catalog.Missing(kind, j.Namespace, name) && conditions.Get("AbleToScale").Status != "True" {
		j.broken(model.Error, "TargetNotFound", kind+"/"+name, "scales the "+kind+" "+name+", which does not exist")
	}
}

// budget notes a disruption budget that would hold up a drain. Many are meant to, so it is never an error.
func (j *judge) budget() {
	status := j.StatusValue()
	c := ConditionsOf(status).Get("DisruptionAllowed")
	if !status.Has("disruptionsAllowed") || status.Int("disruptionsAllowed") > 0 || status.Has("expectedPods") && status.Int("expectedPods") == 0 {
		return
	}
	severity := model.Info
	if status.Int("currentHealthy") < status.Int("desiredHealthy") {
		severity = model.Warning
	}
	headline := "allows no disruption"
	if status.Has("desiredHealthy") {
		headline += fmt.Sprintf(": it wants %d healthy, and has %d", status.Int("desiredHealthy"), status.Int("currentHealthy"))
	}
	j.add(Fact{
		Time: c.Time, Severity: severity, Aspect: aspectCondition, Type: "DisruptionAllowed", Status: "False",
		Reason: cmp.Or(c.Reason, "InsufficientPods"), Headline: headline, Message: c.Message,
	})
}
