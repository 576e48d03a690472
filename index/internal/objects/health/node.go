package health

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index/internal/objects"
	"braid/model"
)

// nodeFaults are the types of node-problem-detector, and of old kubelets, that their last word does not give away.
var nodeFaults = []string{"Readonly", "ReadOnly", "Frequent", "Corrupt", "OutOfDisk", "Shutdown"}

func (j *judge) node() {
	v := j.Value()
	conditions := ConditionsOf(v.Get("status"))
	ready := conditions.Get("Ready")
	h := &j.health
	h.Judged, h.Ready, h.Status = ready.Status != "", ready.Status == "True", "NotReady"
	switch {
	case !h.Judged:
		h.Status = "Unknown"
	case h.Ready:
		h.Status = "Ready"
		j.condition(ready, model.Info)
	default:
		j.condition(ready, errorUnless(j.isNew()))
	}
	for _, c := range conditions {
		isFault := c.Status == "True" && slices.ContainsFunc(nodeFaults, func(word string) bool { return strings.Contains(c.Type, word) })
		switch {
		case c.Type == "Ready" || c.Status == "Unknown": // all turn Unknown with Ready
		case c.isBad() || isFault:
			j.condition(c, errorUnless(j.isNew() || c.Status == "False" && !strings.HasSuffix(c.Type, "Ready")))
		case c.Status == "False" && strings.HasSuffix(c.Type, "Pressure") && c.Time.Sub(j.Created) > settling && !j.Created.IsZero() && !c.Time.Equal(ready.Time):
			j.condition(c, model.Info) // it has been otherwise
		}
	}
	if v.Bool("spec", "unschedulable") {
		h.Status += ",SchedulingDisabled"
		j.add(Fact{Time: taintedAt(v), Severity: model.Warning, Aspect: aspectSpec, Status: "True", Reason: "Cordoned", Headline: "is cordoned"})
	}
	annotations := v.Get("metadata", "annotations")
	if state := annotations.Str("machineconfiguration.openshift.io/state"); state == "Degraded" || state == "Unreconcilable" {
		j.add(Fact{
			Severity: model.Error, Aspect: aspectPhase, Status: state, Reason: "MachineConfig" + state, Headline: "cannot apply its machine config",
			Message: strings.TrimSpace(annotations.Str("machineconfiguration.openshift.io/reason")),
		})
	}
}

func taintedAt(node objects.Value) time.Time {
	for taint := range node.Get("spec", "taints").Items {
		if taint.Str("key") == "node.kubernetes.io/unschedulable" {
			return taint.Time("timeAdded")
		}
	}
	return time.Time{}
}

// namespace adds what holds up a deletion. The deletion itself is judged as any object's is.
func (j *judge) namespace() {
	status := j.StatusValue()
	j.health.Status = status.Str("phase")
	j.health.Judged = j.health.Status == "Active"
	for _, c := range ConditionsOf(status) {
		if c.Status == "True" {
			j.condition(c, errorUnless(j.clock.within(2*settling, c.Time)))
		}
	}
}

func (j *judge) machine() {
	const provisioning = 20 * time.Minute
	status := j.StatusValue()
	phase := status.Str("phase")
	j.health.Judged, j.health.Status = phase != "", phase
	switch phase {
	case "Failed":
		j.phase(status, phase, model.Error, status.Time("lastUpdated"))
	case "Provisioning", "Provisioned":
		// Machines of bare metal that was installed by hand stay so for good.
		j.phase(status, phase, errorUnless(j.isYoungerThan(provisioning) || status.Has("nodeRef")), j.Created)
	}
	for _, c := range ConditionsOf(status.Get("providerStatus")) {
		if c.Status == "False" && phase != "Running" {
			j.condition(c, model.Warning)
		}
	}
	for i := range j.facts {
		j.facts[i].Node = status.Str("nodeRef", "name")
	}
}

// certificateRequest finds one that nobody has approved. A kubelet that waits for it cannot join, or cannot serve logs.
func (j *judge) certificateRequest() {
	v := j.Value()
	conditions := ConditionsOf(v.Get("status"))
	requestor := v.Str("spec", "username")
	j.health.Judged, j.health.Status = true, "Pending"
	for _, c := range conditions {
		if j.health.Status = c.Type; c.Type != "Approved" {
			c.Status = cmp.Or(c.Status, "True")
			j.condition(c, model.Warning)
		}
	}
	if len(conditions) > 0 && v.Has("status", "certificate") {
		j.health.Status += ",Issued"
	}
	if len(conditions) == 0 {
		node, isNode := strings.CutPrefix(requestor, "system:node:")
		if !isNode {
			node = ""
		}
		j.add(Fact{
			Time: j.Created, Severity: errorUnless(j.isNew()), Aspect: aspectPhase, Status: "Pending", Reason: "Pending", Node: node,
			Headline: "from " + cmp.Or(requestor, "an unknown user") + " is not approved", More: fields("signer", v.Str("spec", "signerName"), "requestor", requestor),
		})
	}
}

// componentStatus is never an error: the API server probes ports that the scheduler and the controller manager have closed since 1.19.
func (j *judge) componentStatus() {
	healthy := ConditionsOf(j.Value()).Get("Healthy")
	switch healthy.Status {
	case "True":
		j.health.Judged, j.health.Status = true, "Healthy"
	case "False":
		j.health.Status = "Unhealthy"
		j.condition(healthy, model.Warning)
	}
}
