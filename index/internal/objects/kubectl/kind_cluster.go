package kubectl

import (
	"cmp"
	"strings"
)

// OpenShift's own kinds are described field by field, so they need a printer only for their rows.

var operatorPrinter = &printer{
	kind:    "ClusterOperator",
	columns: "AVAILABLE,PROGRESSING,DEGRADED",
	readRow: func(r row, o mapping) {
		if version := asText(r.get("VERSION")); version != nil {
			o.at("status").append("versions", mapping{"name": text("operator"), "version": version})
		}
		addColumnConditions(r, o, "Available", "Progressing", "Degraded")
		// MESSAGE is that of the worst condition.
		for _, worst := range [...][2]string{{"Available", "False"}, {"Degraded", "True"}, {"Progressing", "True"}} {
			if c := o.conditionOf(worst[0]); c["status"] == text(worst[1]) {
				c.set("message", asText(r.get("MESSAGE")))
				break
			}
		}
	},
}

var clusterVersionPrinter = &printer{
	kind:      "ClusterVersion",
	columns:   "VERSION,AVAILABLE,PROGRESSING",
	rowFields: []field{{"VERSION", "status.desired.version", asText}},
	readRow: func(r row, o mapping) {
		addColumnConditions(r, o, "Available", "Progressing")
		if progressing := o.conditionOf("Progressing"); progressing != nil {
			progressing.set("message", asText(r.get("STATUS")))
		}
	},
}

var poolPrinter = &printer{
	kind:    "MachineConfigPool",
	columns: "UPDATED,UPDATING,DEGRADED",
	rowFields: []field{
		{"CONFIG", "status.configuration.name", asText},
		{"MACHINECOUNT", "status.machineCount", asNumber},
		{"READYMACHINECOUNT", "status.readyMachineCount", asNumber},
		{"UPDATEDMACHINECOUNT", "status.updatedMachineCount", asNumber},
		{"DEGRADEDMACHINECOUNT", "status.degradedMachineCount", asNumber},
	},
	readRow: func(r row, o mapping) { addColumnConditions(r, o, "Updated", "Updating", "Degraded") },
}

var machinePrinter = &printer{
	kind:    "Machine",
	columns: "PHASE,TYPE,REGION,ZONE",
	rowFields: []field{
		{"PHASE", "status.phase", asText},
		{"NODE", "status.nodeRef.name", asText},
	},
}

var deploymentConfigPrinter = &printer{
	kind:    "DeploymentConfig",
	keys:    "Latest Version,Triggers",
	fields:  []field{{"Selector", "spec.selector", asLabels}},
	columns: "REVISION,DESIRED,CURRENT",
	rowFields: []field{
		{"DESIRED", "spec.replicas", asNumber},
		{"CURRENT", "status.replicas", asNumber},
		{"CURRENT", "status.readyReplicas", asNumber}, // the row does not say how many of them are ready
	},
}

var routePrinter = &printer{
	kind:   "Route",
	keys:   "Requested Host",
	fields: []field{{"Service", "spec.to", asRouteTarget}},

	columns: "HOST/PORT,SERVICES",
	rowFields: []field{
		{"HOST/PORT", "spec.host", asText},
		{"SERVICES", "spec.to", asRouteTarget},
	},
}

// asRouteTarget reads the first service of "web(90%),canary(10%)".
func asRouteTarget(s string) value {
	name, _, _ := strings.Cut(s, "(")
	if !dnsLabel().MatchString(name) {
		return nil
	}
	return mapping{"kind": text("Service"), "name": text(name)}
}

var signingRequestPrinter = &printer{
	kind: "CertificateSigningRequest",
	keys: "Requesting User",
	fields: []field{
		{"Requesting User", "spec.username", asText},
		{"Signer", "spec.signerName", asText},
	},
	read: func(d *description, o mapping) { addApproval(o, d.own("Status")) },

	columns: "REQUESTOR,CONDITION",
	rowFields: []field{
		{"REQUESTOR", "spec.username", asText},
		{"SIGNERNAME", "spec.signerName", asText},
	},
	readRow: func(r row, o mapping) { addApproval(o, r.get("CONDITION")) },
}

// addApproval reads "Approved,Issued". A pending request has no condition.
func addApproval(o mapping, words string) {
	for _, word := range splitList(words) {
		if word == "Approved" || word == "Denied" || word == "Failed" {
			o.addCondition(condition(word, "True", "", ""))
		}
	}
}

var componentStatusPrinter = &printer{
	kind:    "ComponentStatus",
	columns: "STATUS,MESSAGE,ERROR",
	readRow: func(r row, o mapping) {
		status := map[string]string{"Healthy": "True", "Unhealthy": "False"}[r.get("STATUS")]
		o.append("conditions", condition("Healthy", cmp.Or(status, "Unknown"), "", r.get("MESSAGE")))
	},
}

var apiServicePrinter = &printer{
	kind:    "APIService",
	columns: "SERVICE,AVAILABLE",
	readRow: func(r row, o mapping) {
		status, reason, _ := strings.Cut(r.get("AVAILABLE"), " ") // as in "False (MissingEndpoints)"
		o.addCondition(condition("Available", status, strings.Trim(reason, "()"), ""))
	},
}
