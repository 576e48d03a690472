package kubectl

import (
	"cmp"
	"net"
	"strings"
)

var servicePrinter = &printer{
	kind: "Service",
	keys: "Type,Selector,IP|Session Affinity",
	fields: []field{
		{"Selector", "spec.selector", asLabels},
		{"Type", "spec.type", asText},
		{"IP", "spec.clusterIP", asText},
		{"External Name", "spec.externalName", asText},
		{"LoadBalancer Ingress", "status.loadBalancer.ingress", asLoadBalancers},
	},
	read: readServicePorts,

	columns: "CLUSTER-IP,PORT(S)",
	rowFields: []field{
		{"TYPE", "spec.type", asText},
		{"CLUSTER-IP", "spec.clusterIP", asText},
		{"PORT(S)", "spec.ports", asServicePorts},
		{"SELECTOR", "spec.selector", asLabels},
	},
	readRow: func(r row, o mapping) {
		if r.get("TYPE") == "LoadBalancer" {
			o.set("status.loadBalancer.ingress", asLoadBalancers(r.get("EXTERNAL-IP")))
		}
	},
}

var endpointsPrinter = &printer{
	kind: "Endpoints",
	keys: "Subsets",
	read: readSubsets,

	columns:   "ENDPOINTS",
	rowFields: []field{{"ENDPOINTS", "subsets", asSubsets}},
}

var endpointSlicePrinter = &printer{
	kind:   "EndpointSlice",
	keys:   "AddressType",
	fields: []field{{"AddressType", "addressType", asText}},

	columns:   "ADDRESSTYPE,ENDPOINTS",
	rowFields: []field{{"ADDRESSTYPE", "addressType", asText}},
}

var ingressPrinter = &printer{
	kind: "Ingress",
	keys: "Default backend|Address,Rules",
	fields: []field{
		{"Ingress Class", "spec.ingressClassName", asText},
		{"Address", "status.loadBalancer.ingress", asLoadBalancers},
	},
	read: readIngress,

	columns: "HOSTS,ADDRESS",
	rowFields: []field{
		{"CLASS", "spec.ingressClassName", asText},
		{"ADDRESS", "status.loadBalancer.ingress", asLoadBalancers},
	},
}

var ingressClassPrinter = &printer{
	kind:      "IngressClass",
	columns:   "CONTROLLER,PARAMETERS",
	rowFields: []field{{"CONTROLLER", "spec.controller", asText}},
}

// asLoadBalancers reads addresses and host names. Since 1.30 an address is followed by its mode, as in "(VIP)".
func asLoadBalancers(s string) value {
	var ingress list
	for _, word := range splitList(s) {
		if net.ParseIP(word) != nil {
			ingress = append(ingress, mapping{"ip": text(word)})
		} else if word[0] != '(' {
			ingress = append(ingress, mapping{"hostname": text(word)})
		}
	}
	return ingress
}

var servicePort = lazily(`(?:(\S+) +)?(\d+)(?::(\d+))?/([A-Z]+)`)

// asServicePorts reads a row's "80:30080/TCP,443/TCP", or a description's "http  80/TCP".
func asServicePorts(s string) value {
	var ports list
	for _, match := range servicePort().FindAllStringSubmatch(s, -1) {
		port := mapping{"port": asNumber(match[2]), "protocol": text(match[4])}
		port.set("name", asText(match[1]))
		port.set("nodePort", asNumber(match[3]))
		ports = append(ports, port)
	}
	return ports
}

// readServicePorts reads the keys Port, TargetPort and NodePort, which come once for each port.
func readServicePorts(d *description, o mapping) {
	port := mapping{}
	for _, e := range d.children {
		number, _, _ := strings.Cut(e.value[strings.LastIndexByte(e.value, ' ')+1:], "/")
		switch e.key {
		case "Port":
			for _, item := range asServicePorts(e.value).(list) {
				port = item.(mapping)
				o.at("spec").append("ports", port)
			}
		case "TargetPort":
			port.set("targetPort", asPort(number))
		case "NodePort":
			port.set("nodePort", asNumber(number))
		}
	}
}

// endpointsOfService gives the Endpoints object that a service's description shows. That it has none is often the whole fault.
func endpointsOfService(d *description, service subject) mapping {
	var all []string
	for _, e := range d.children {
		if e.key == "Endpoints" {
			all = append(all, e.value)
		}
	}
	o := newObject(kindNamed("endpoints"), service.namespace, service.name)
	o.set("subsets", asSubsets(strings.Join(all, ",")))
	return o
}

// asSubsets reads "10.0.0.1:80,10.0.0.2:80 + 3 more...".
func asSubsets(s string) value {
	subset := mapping{}
	seen := map[string]bool{}
	for _, word := range strings.FieldsFunc(s, func(r rune) bool { return r == ',' || r == ' ' }) {
		ip, port, err := net.SplitHostPort(word)
		if err != nil {
			ip = word
		}
		if net.ParseIP(ip) != nil && !seen[ip] {
			subset.append("addresses", mapping{"ip": text(ip)})
		}
		if asNumber(port) != nil && !seen[port] {
			subset.append("ports", mapping{"port": asNumber(port)})
		}
		seen[ip], seen[port] = true, true
	}
	if len(subset) == 0 {
		return nil
	}
	return list{subset}
}

var endpointPort = lazily(`^(\S+) +(\d+) +([A-Z]+)$`)

func readSubsets(d *description, o mapping) {
	subset := mapping{}
	for _, l := range d.child("Subsets").lines() {
		key, addresses := l.field()
		if key == "Addresses" {
			subset = mapping{}
			o.append("subsets", subset)
		}
		if match := endpointPort().FindStringSubmatch(l.text); match != nil {
			port := mapping{"port": asNumber(match[2]), "protocol": text(match[3])}
			port.set("name", asText(match[1]))
			subset.append("ports", port)
		} else if key != "" {
			for _, ip := range splitList(addresses) {
				subset.append(strings.ToLower(key[:1])+key[1:], mapping{"ip": text(ip)})
			}
		}
	}
}

var (
	// "shop.example  /cart  cart:80 (10.0.0.1:8080)". The host is on the line above, unless the ingress has no rules.
	ingressRule = lazily(`^(?:([^\s/]+) +)??(?:(/\S*|\*) +)?([a-z0-9-]+):([\w-]+)(?: +\((.*)\))?$`)
	ingressTLS  = lazily(`^(\S+) terminates ?(\S*)`)
	missing     = lazily(`<error: ((?:services|endpoints) "[^"]+" not found)>`)
)

// assumedBackend is what kubectl printed until 1.22 for an ingress that has no default backend.
const assumedBackend = "default-http-backend"

func readIngress(d *description, o mapping) {
	for _, l := range d.child("TLS").lines() {
		if match := ingressTLS().FindStringSubmatch(l.text); match != nil {
			tls := mapping{"secretName": text(match[1])}
			tls.set("hosts", asList(match[2]))
			o.at("spec").append("tls", tls)
		}
	}
	fault := ""
	readBackend := func(match []string) mapping {
		if found := missing().FindStringSubmatch(match[5]); found != nil {
			fault = cmp.Or(fault, found[1])
		}
		key := "name"
		if asNumber(match[4]) != nil {
			key = "number"
		}
		return mapping{"service": mapping{"name": text(match[3]), "port": mapping{key: asPort(match[4])}}}
	}
	if match := ingressRule().FindStringSubmatch(d.own("Default backend")); match != nil && match[3] != assumedBackend {
		o.set("spec.defaultBackend", readBackend(match))
	}
	rule := mapping{}
	for _, l := range d.child("Rules").lines() {
		if match := ingressRule().FindStringSubmatch(l.text); match != nil && match[2] != "*" {
			path := mapping{"backend": readBackend(match)}
			path.set("path", asText(match[2]))
			rule.at("http").append("paths", path)
		} else if !strings.Contains(l.text, " ") {
			rule = mapping{}
			rule.set("host", asText(strings.TrimSuffix(l.text, "*")))
			o.at("spec").append("rules", rule)
		}
	}
	// kubectl looked the service up as it printed. That is kept as a condition, since the services may not have been collected.
	if fault != "" {
		o.addCondition(condition("Ready", "False", "ServiceNotFound", fault))
	}
}
