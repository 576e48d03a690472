package kubectl

import "strings"

var networkPolicyPrinter = &printer{
	kind: "NetworkPolicy",
	keys: "Created on,Spec",
	read: readNetworkPolicy,
}

// "To Port: 53/UDP", "To Port: http/TCP" or "To Port Range: 80-90/TCP". A rule on a protocol alone has "<nil>" for its port.
var policyPort = lazily(`^(?:(\d+)-(\d+)|([\w-]+)|<nil>)/([A-Z]+)$`)

// readNetworkPolicy goes by the order of the lines, which holds where a paste has lost its indents.
// Policy Types come last, so a description that was cut short isolates nothing.
func readNetworkPolicy(d *description, o mapping) {
	var direction string
	var rule, peer mapping // nil until a line opens one
	spec := o.at("spec")
	for _, l := range d.child("Spec").lines() {
		key, value := l.field()
		if rule == nil && direction != "" && (strings.HasPrefix(key, "To") || key == "From") {
			rule = mapping{}
			spec.append(direction, rule)
		}
		switch {
		case strings.HasPrefix(key, "Allowing "):
			direction, rule, peer = strings.Fields(key)[1], nil, nil
		case l.isUnderline():
			rule, peer = nil, nil
		case key == "Policy Types":
			spec.set("policyTypes", asList(value))
		case key == "PodSelector" && direction == "":
			spec.set("podSelector", asPolicySelector(value))
		case rule == nil:
		case strings.HasPrefix(key, "To Port"):
			if match := policyPort().FindStringSubmatch(value); match != nil {
				port := mapping{"protocol": text(match[4])}
				port.set("port", asPort(match[1]+match[3]))
				port.set("endPort", asNumber(match[2]))
				rule.append("ports", port)
			}
		case (key == "From" || key == "To") && value == "":
			peer = mapping{}
			rule.append(strings.ToLower(key), peer)
		case peer == nil:
		case key == "PodSelector":
			peer.set("podSelector", asPolicySelector(value))
		case key == "NamespaceSelector":
			peer.set("namespaceSelector", asPolicySelector(value))
		case key == "CIDR":
			peer.set("ipBlock.cidr", asText(value))
		case key == "Except":
			peer.set("ipBlock.except", asList(value))
		}
	}
}

// asPolicySelector reads a selector for which "<none>" means that it takes everything.
func asPolicySelector(s string) value {
	if s == "" || strings.HasPrefix(s, "<none>") {
		return mapping{}
	}
	return asSelector(s)
}
