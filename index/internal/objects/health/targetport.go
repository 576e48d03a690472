package health

import (
	"slices"
	"strings"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
)

// targetPorts finds a port that leads nowhere. A container need not declare the ports on which it listens,
// so a number is an error only if the pod declares one for its work, and no service reaches that.
func (j *judge) targetPorts(spec objects.Value, pods []*catalog.Object) {
	const sample = 8 // a rollout has two or three kinds of pod
	var offered []ports
	for _, pod := range pods[:min(len(pods), sample)] {
		offered = append(offered, portsOf(pod.Value().Get("spec")))
	}
	reaches := func(target string) bool {
		return slices.ContainsFunc(offered, func(p ports) bool { return p.serves(target) || slices.Contains(p.probed, target) })
	}
	all := targetsOf(spec)
	astray := slices.DeleteFunc(slices.Clone(all), reaches)
	for _, target := range astray {
		if isNumber(target) && len(offered[0].numbers) == 0 || !isNumber(target) && pods[0].Partial || pods[0].Partial && pods[0].Printed.Row {
			continue
		}
		excused := len(astray) < len(all) || j.isInWellOperator() || spec.Str("clusterIP") == "None" || j.hasSibling(pods[0], reaches) ||
			strings.Contains(j.Name, "metrics") || isNumber(target) && (!offered[0].hasWorkingPort() || pods[0].Value().Bool("spec", "hostNetwork"))
		j.broken(errorUnless(excused), "TargetPortMismatch", "Pod/"+pods[0].Name,
			"sends to port "+target+", but the pod "+pods[0].Name+" declares "+offered[0].describe(), "port", target)
	}
}

func targetsOf(spec objects.Value) (targets []string) {
	for port := range spec.Get("ports").Items {
		if target := port.Str("targetPort"); target != "" && target != "0" {
			targets = append(targets, target)
		} else if target = port.Str("port"); target != "" {
			targets = append(targets, target)
		}
	}
	return targets
}

// hasSibling reports whether another service reaches a pod.
func (j *judge) hasSibling(pod *catalog.Object, reaches func(string) bool) bool {
	podLabels := pod.Labels()
	return slices.ContainsFunc(j.catalog.In("Service", j.Namespace), func(other *catalog.Object) bool {
		spec := other.Value().Get("spec")
		selector, selects := catalog.Selector(spec.Get("selector"))
		return selects && selector.Matches(podLabels) && slices.ContainsFunc(targetsOf(spec), reaches)
	})
}
