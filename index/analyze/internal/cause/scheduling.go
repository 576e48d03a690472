package cause

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"braid/index/analyze/internal/matching"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
)

// reasonStart finds where each "3 node(s) had ..." of the scheduler's message begins.
var reasonStart = regexp.MustCompile(`(?:^|, )\d+ `)

// scheduling goes from the scheduler's count of reasons to the selector, request or taint that is at fault.
func (t tracer) scheduling() {
	cause := &t.in.Cause
	reasons := reasonsOf(cause.Text)
	cause.Point = strings.Join(reasons, ", ")
	pod, nodes := t.object(), t.at.Cluster.OfKind(matching.KindNode)
	if pod == nil || !t.in.Ongoing() {
		return
	}
	spec := pod.Value().Get("spec")
	for i, reason := range reasons {
		var fault string
		if resourceName, ok := strings.CutPrefix(strings.TrimLeft(reason, "0123456789 "), "Insufficient "); ok {
			fault = tooLarge(spec, nodes, resourceName)
		} else if strings.Contains(reason, "node affinity") || strings.Contains(reason, "node selector") {
			fault = unmatched(spec, nodes)
		} else if strings.Contains(reason, "taint") && !strings.Contains(reason, "{") {
			fault = taintsOf(nodes)
		}
		if fault != "" {
			reasons[i] += " (" + fault + ")"
			cause.Point, cause.Traced = strings.Join(reasons, ", "), true
			cause.Detail = "In this pod and these nodes, " + fault + "."
		}
	}
}

// reasonsOf splits the scheduler's message. That control plane nodes take no workloads is left out, unless it is all.
// "1 node(s) had taint {node-role.kubernetes.io/master: }, 2 Insufficient cpu." gives "2 Insufficient cpu".
func reasonsOf(message string) (reasons []string) {
	if _, after, found := strings.Cut(message, "nodes are available: "); found {
		message = after
	}
	message, _, _ = strings.Cut(message, " preemption: ")
	message = strings.TrimRight(message, ". ")
	starts := reasonStart.FindAllStringIndex(message, -1)
	for i, start := range starts {
		end := len(message)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		reason := strings.TrimPrefix(message[start[0]:end], ", ")
		reasons = append(reasons, strings.Replace(reason, ", that the pod didn't tolerate", "", 1))
	}
	telling := slices.DeleteFunc(slices.Clone(reasons), isControlPlaneTaint)
	if len(telling) == 0 {
		return reasons
	}
	return telling
}

func isControlPlaneTaint(text string) bool {
	return strings.Contains(text, "node-role.kubernetes.io/master") || strings.Contains(text, "node-role.kubernetes.io/control-plane")
}

// tooLarge compares what a pod requests of a resource with what the largest node has in all.
func tooLarge(spec objects.Value, nodes []*catalog.Object, name string) string {
	var wanted, largest resource.Quantity
	for container := range spec.Get("containers").Items {
		if q, ok := health.Quantity(cmp.Or(container.Str("resources", "requests", name), container.Str("resources", "limits", name))); ok {
			wanted.Add(q)
		}
	}
	known := false
	for _, node := range nodes {
		allocatable := node.StatusValue().Get("allocatable")
		known = known || allocatable.Has()
		if q, ok := health.Quantity(allocatable.Str(name)); ok && q.Cmp(largest) > 0 {
			largest = q
		}
	}
	switch {
	case wanted.IsZero():
		return ""
	case known && largest.IsZero():
		return "no node has any " + name
	case known && wanted.Cmp(largest) > 0:
		return "it requests " + wanted.String() + ", and the largest node has " + largest.String()
	}
	return "it requests " + wanted.String()
}

// unmatched names what a pod's node selector or affinity asks for, and says so where no node has it.
func unmatched(spec objects.Value, nodes []*catalog.Object) string {
	var asked []labels.Selector
	for key, value := range spec.Map("nodeSelector") {
		asked = append(asked, labels.SelectorFromValidatedSet(labels.Set{key: value}))
	}
	for term := range spec.Get("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms").Items {
		if selector, ok := catalog.Selector(term); ok {
			asked = append(asked, selector)
		}
	}
	var all, lacking []string
	for _, selector := range asked {
		all = append(all, selector.String())
		if len(nodes) > 0 && !slices.ContainsFunc(nodes, func(n *catalog.Object) bool { return len(n.Labels()) == 0 || selector.Matches(n.Labels()) }) {
			lacking = append(lacking, selector.String())
		}
	}
	slices.Sort(all)
	slices.Sort(lacking)
	switch {
	case len(lacking) > 0:
		return "no node has " + strings.Join(lacking, " or ")
	case len(all) > 0:
		return "it asks for " + strings.Join(all, ", ")
	}
	return ""
}

// taintsOf names the nodes' taints, which the oldest and the newest schedulers leave out.
func taintsOf(nodes []*catalog.Object) string {
	var taints []string
	for _, node := range nodes {
		for taint := range node.Value().Get("spec", "taints").Items {
			if taint.Str("effect") != "PreferNoSchedule" {
				taints = append(taints, strings.TrimSuffix(taint.Str("key")+"="+taint.Str("value"), "="))
			}
		}
	}
	if telling := slices.DeleteFunc(slices.Clone(taints), isControlPlaneTaint); len(telling) > 0 {
		taints = telling
	}
	if len(taints) == 0 {
		return ""
	}
	return "the taints are " + strings.Join(matching.Distinct(taints), ", ")
}
