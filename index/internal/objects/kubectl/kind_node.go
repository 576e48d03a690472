package kubectl

import (
	"slices"
	"strings"
)

var nodePrinter = &printer{
	kind: "Node",
	keys: "Roles|Taints|Capacity,Allocatable",
	fields: []field{
		{"Taints", "spec.taints", asTaints},
		{"Unschedulable", "spec.unschedulable", asBoolean},
		{"PodCIDR", "spec.podCIDR", asText},
		{"ProviderID", "spec.providerID", asText},
	},
	read: readNode,

	columns: "STATUS,ROLES|STATUS,VERSION,OS-IMAGE",
	rowFields: []field{
		{"VERSION", "status.nodeInfo.kubeletVersion", asText},
		{"OS-IMAGE", "status.nodeInfo.osImage", asText},
		{"KERNEL-VERSION", "status.nodeInfo.kernelVersion", asText},
		{"CONTAINER-RUNTIME", "status.nodeInfo.containerRuntimeVersion", asText},
	},
	readRow: readNodeRow,
}

var nodeInfoFields = []field{
	{"Boot ID", "bootID", asText},
	{"Kernel Version", "kernelVersion", asText},
	{"OS Image", "osImage", asText},
	{"Operating System", "operatingSystem", asText},
	{"Architecture", "architecture", asText},
	{"Container Runtime Version", "containerRuntimeVersion", asText},
	{"Kubelet Version", "kubeletVersion", asText},
}

func readNode(d *description, o mapping) {
	addRoles(o, d.own("Roles"))
	for _, address := range d.child("Addresses").entries() {
		addAddress(o, address.key, address.value)
	}
	o.set("status.capacity", d.child("Capacity").pairs())
	o.set("status.allocatable", d.child("Allocatable").pairs())
	o.set("status.nodeInfo", unlessEmpty(mapping{}.fill(d.child("System Info"), nodeInfoFields)))
}

// readNodeRow takes NotReady for False, though kubectl prints it for Unknown too.
func readNodeRow(r row, o mapping) {
	words := strings.Split(r.get("STATUS"), ",")
	if status, known := map[string]string{"Ready": "True", "NotReady": "False", "Unknown": "Unknown"}[words[0]]; known {
		o.addCondition(condition("Ready", status, "", ""))
	}
	if slices.Contains(words, "SchedulingDisabled") {
		o.set("spec.unschedulable", boolean(true))
	}
	addRoles(o, r.get("ROLES"))
	addAddress(o, "InternalIP", r.get("INTERNAL-IP"))
	addAddress(o, "ExternalIP", r.get("EXTERNAL-IP"))
}

func addRoles(o mapping, roles string) {
	for _, role := range splitList(roles) {
		if labels, key := o.at("metadata").at("labels"), "node-role.kubernetes.io/"+role; labels[key] == nil {
			labels[key] = text("")
		}
	}
}

func addAddress(o mapping, addressType, address string) {
	if addressType != "" && !isAbsent(address) {
		o.at("status").append("addresses", mapping{"type": text(addressType), "address": text(address)})
	}
}
