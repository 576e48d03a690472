package cause

import (
	"regexp"
	"slices"
	"strconv"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
)

const (
	dnsPort          = 53
	openShiftDNSPort = 5353 // a policy sees the port of the pod, not of its service
)

var (
	// A policy drops packets, so what is refused or answered has got past it.
	unanswered = regexp.MustCompile(`(?i)timeout|timed out|ETIMEDOUT|deadline exceeded|EAI_AGAIN|temporary failure in name`)
	lookup     = regexp.MustCompile(`(?i)lookup |:53\b|EAI_AGAIN|name resolution`)
)

func isUnanswered(said string) bool { return unanswered.MatchString(said) }

// egressClosed names a policy that lets a client reach nothing, or not the DNS that it asked.
func (t tracer) egressClosed(said string, client *catalog.Object, port int) (fault, advice string) {
	policy, allowed := t.isolation(client, "Egress", "egress")
	switch {
	case policy == nil || !isUnanswered(said):
	case len(allowed) == 0:
		return "NetworkPolicy " + policy.FullName() + " allows it no egress", "Add a policy that allows the pod to reach DNS and its servers."
	case (port == dnsPort || lookup.MatchString(said)) && !slices.ContainsFunc(allowed, allowsDNS):
		return "NetworkPolicy " + policy.FullName() + " does not allow it DNS", "Allow egress to the cluster's DNS, over UDP and TCP."
	}
	return "", ""
}

func allowsDNS(rule objects.Value) bool {
	for port := range rule.Get("ports").Items {
		number, err := strconv.Atoi(port.Str("port"))
		if err != nil || number == dnsPort || number == openShiftDNSPort || port.Has("endPort") {
			return true
		}
	}
	return rule.Len("ports") == 0
}

// ingressClosed names a policy that keeps a client from a service's pods. A rule on namespaces or addresses is taken to let it in.
func (t tracer) ingressClosed(said string, client, service *catalog.Object) (fault, advice string) {
	if service == nil || !isUnanswered(said) {
		return "", ""
	}
	servers := t.at.Cluster.Selected(service)
	if len(servers) == 0 {
		return "", ""
	}
	policy, allowed := t.isolation(servers[0], "Ingress", "ingress")
	admits := func(rule objects.Value) bool {
		for from := range rule.Get("from").Items {
			if from.Has("namespaceSelector") || from.Has("ipBlock") || client.Namespace == service.Namespace && selects(from.Get("podSelector"), client) {
				return true
			}
		}
		return rule.Len("from") == 0
	}
	if policy == nil || slices.ContainsFunc(allowed, admits) {
		return "", ""
	}
	return "NetworkPolicy " + policy.FullName() + " does not let it reach Service " + service.Name, "Add a rule that lets this client in."
}

// isolation returns the first policy that isolates a pod in one direction, or nil, and the rules of all that do.
func (t tracer) isolation(pod *catalog.Object, direction, key string) (first *catalog.Object, allowed []objects.Value) {
	for _, policy := range t.at.Cluster.In("NetworkPolicy", pod.Namespace) {
		spec := policy.Value().Get("spec")
		if !slices.Contains(spec.Strings("policyTypes"), direction) || !selects(spec.Get("podSelector"), pod) {
			continue
		}
		if first == nil {
			first = policy
		}
		allowed = slices.AppendSeq(allowed, spec.Get(key).Items)
	}
	return first, allowed
}

// selects reports whether a policy's selector takes a pod. An empty one takes all.
func selects(v objects.Value, pod *catalog.Object) bool {
	selector, ok := catalog.Selector(v)
	return !ok || selector.Matches(pod.Labels())
}
