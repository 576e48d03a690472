package health

import (
	"cmp"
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
	j.protocols(spec, pods[0], offered[0])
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
		if target := targetOf(port); target != "" {
			targets = append(targets, target)
		}
	}
	return targets
}

func targetOf(port objects.Value) string {
	if target := port.Str("targetPort"); target != "" && target != "0" {
		return target
	}
	return port.Str("port")
}

func protocolOf(port objects.Value) string { return cmp.Or(port.Str("protocol"), "TCP") }

// protocols finds a service whose every port is one that the pod declares for another protocol.
// One port that fits is enough, since a DNS server often declares only one of its two.
func (j *judge) protocols(spec objects.Value, pod *catalog.Object, offered ports) {
	var headline, target string
	for port := range spec.Get("ports").Items {
		var declared []string
		target = targetOf(port)
		for i, number := range offered.numbers {
			if number == target || offered.names[i] == target {
				declared = append(declared, offered.protocols[i])
			}
		}
		if len(declared) == 0 || slices.Contains(declared, protocolOf(port)) {
			return
		}
		headline = "sends " + protocolOf(port) + " to port " + target + ", but the pod " + pod.Name + " declares it for " + declared[0]
	}
	if headline != "" {
		// A container's port is TCP where its author wrote nothing, so only a probe shows that it really is.
		unproven := !slices.Contains(offered.probed, target) || j.isInWellOperator()
		j.broken(errorUnless(unproven), "ProtocolMismatch", "Pod/"+pod.Name, headline, "port", target)
	}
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
