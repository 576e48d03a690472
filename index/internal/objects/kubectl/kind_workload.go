package kubectl

import (
	"cmp"
	"strings"
)

var deploymentPrinter = &printer{
	kind: "Deployment",
	keys: "StrategyType|NewReplicaSet",
	fields: []field{
		{"Selector", "spec.selector", asSelector},
		{"StrategyType", "spec.strategy.type", asText},
		{"Replicas", "spec.replicas", numberBefore("desired")},
		{"Replicas", "status.replicas", numberBefore("total")},
		{"Replicas", "status.updatedReplicas", numberBefore("updated")},
		{"Replicas", "status.availableReplicas", numberBefore("available")},
		{"Replicas", "status.readyReplicas", numberBefore("available")},
		{"Replicas", "status.unavailableReplicas", numberBefore("unavailable")},
	},
	read: readTemplate,

	columns: "UP-TO-DATE,AVAILABLE",
	rowFields: []field{
		{"DESIRED", "spec.replicas", asNumber}, // until 1.12
		{"CURRENT", "status.replicas", asNumber},
		{"AVAILABLE", "status.readyReplicas", asNumber},
		{"READY", "spec.replicas", denominator},
		{"READY", "status.readyReplicas", numerator},
		{"UP-TO-DATE", "status.updatedReplicas", asNumber},
		{"AVAILABLE", "status.availableReplicas", asNumber},
		{"SELECTOR", "spec.selector", asSelector},
	},
}

// The descriptions of stateful sets and replica sets count pods that run, not those that are ready.
// The first stands in for the second, so it can miss a fault but never makes one up.
var statefulSetPrinter = &printer{
	kind: "StatefulSet",
	keys: "Update Strategy|Volume Claims",
	fields: []field{
		{"Selector", "spec.selector", asSelector},
		{"Replicas", "spec.replicas", numberBefore("total")}, // some releases print a pointer before "desired"
		{"Replicas", "spec.replicas", numberBefore("desired")},
		{"Replicas", "status.replicas", numberBefore("total")},
		{"Pods Status", "status.readyReplicas", numberBefore("Running")},
	},
	read: readTemplate,

	columns:    "READY,AGE",
	firstValue: lazily(`^\d+/\d+$`),
	rowFields: []field{
		{"READY", "spec.replicas", denominator},
		{"READY", "status.readyReplicas", numerator},
	},
}

var replicaSetPrinter = &printer{
	kind: "ReplicaSet",
	keys: "Replicas,Pods Status",
	fields: []field{
		{"Selector", "spec.selector", asSelector},
		{"Replicas", "spec.replicas", numberBefore("desired")},
		{"Replicas", "status.replicas", numberBefore("current")},
		{"Pods Status", "status.readyReplicas", numberBefore("Running")},
	},
	read: readTemplate,

	columns:   "DESIRED,CURRENT,READY",
	rowFields: append(replicaColumns, field{"SELECTOR", "spec.selector", asSelector}),
}

var replicaColumns = []field{
	{"DESIRED", "spec.replicas", asNumber},
	{"CURRENT", "status.replicas", asNumber},
	{"READY", "status.readyReplicas", asNumber},
}

// A replication controller is printed as a replica set is, so only a command or a prefix tells it from one.
var replicationControllerPrinter = &printer{
	kind:   "ReplicationController",
	keys:   replicaSetPrinter.keys,
	fields: append([]field{{"Selector", "spec.selector", asLabels}}, replicaSetPrinter.fields[1:]...),
	read:   readTemplate,

	columns:   replicaSetPrinter.columns,
	rowFields: append(replicaColumns, field{"SELECTOR", "spec.selector", asLabels}),
}

var daemonSetPrinter = &printer{
	kind: "DaemonSet",
	keys: "Desired Number of Nodes Scheduled",
	fields: []field{
		{"Selector", "spec.selector", asSelector},
		{"Node-Selector", "spec.template.spec.nodeSelector", asLabels},
		{"Desired Number of Nodes Scheduled", "status.desiredNumberScheduled", asNumber},
		{"Current Number of Nodes Scheduled", "status.currentNumberScheduled", asNumber},
		{"Number of Nodes Scheduled with Up-to-date Pods", "status.updatedNumberScheduled", asNumber},
		{"Number of Nodes Scheduled with Available Pods", "status.numberAvailable", asNumber},
		{"Number of Nodes Scheduled with Available Pods", "status.numberReady", asNumber},
		{"Number of Nodes Misscheduled", "status.numberMisscheduled", asNumber},
	},
	read: readTemplate,

	columns: "DESIRED,NODE SELECTOR",
	rowFields: []field{
		{"DESIRED", "status.desiredNumberScheduled", asNumber},
		{"CURRENT", "status.currentNumberScheduled", asNumber},
		{"READY", "status.numberReady", asNumber},
		{"UP-TO-DATE", "status.updatedNumberScheduled", asNumber},
		{"AVAILABLE", "status.numberAvailable", asNumber},
		{"NODE SELECTOR", "spec.template.spec.nodeSelector", asLabels},
		{"SELECTOR", "spec.selector", asSelector},
	},
}

var jobPrinter = &printer{
	kind: "Job",
	keys: "Pods Statuses",
	fields: []field{
		{"Selector", "spec.selector", asSelector},
		{"Parallelism", "spec.parallelism", asNumber},
		{"Completions", "spec.completions", asNumber},
		{"Suspend", "spec.suspend", asBoolean},
		{"Backoff Limit", "spec.backoffLimit", asNumber},
		{"Active Deadline Seconds", "spec.activeDeadlineSeconds", asNumber},
		{"Start Time", "status.startTime", asTime},
		{"Completed At", "status.completionTime", asTime},
		{"Pods Statuses", "status.active", numberBefore("Running")}, // until 1.22
		{"Pods Statuses", "status.active", numberBefore("Active")},
		{"Pods Statuses", "status.succeeded", numberBefore("Succeeded")},
		{"Pods Statuses", "status.failed", numberBefore("Failed")},
	},
	read: readJob,

	columns: "COMPLETIONS|DESIRED,SUCCESSFUL",
	rowFields: []field{
		{"COMPLETIONS", "status.succeeded", numerator},
		{"COMPLETIONS", "spec.completions", denominator},
		{"SUCCESSFUL", "status.succeeded", asNumber}, // until 1.11
		{"DESIRED", "spec.completions", asNumber},
		{"SELECTOR", "spec.selector", asSelector},
	},
	readRow: readJobRow,
}

var cronJobPrinter = &printer{
	kind: "CronJob",
	keys: "Schedule,Concurrency Policy",
	fields: []field{
		{"Schedule", "spec.schedule", asText},
		{"Concurrency Policy", "spec.concurrencyPolicy", asText},
		{"Suspend", "spec.suspend", asBoolean},
		{"Last Schedule Time", "status.lastScheduleTime", asTime},
	},
	read: func(d *description, o mapping) { readTemplate(d, o.at("spec").at("jobTemplate")) },

	columns: "SCHEDULE,SUSPEND",
	rowFields: []field{
		{"SCHEDULE", "spec.schedule", asText},
		{"SUSPEND", "spec.suspend", asBoolean},
	},
}

var autoscalerPrinter = &printer{
	kind: "HorizontalPodAutoscaler",
	keys: "Reference,Max replicas",
	fields: []field{
		{"Reference", "spec.scaleTargetRef", asReference},
		{"Min replicas", "spec.minReplicas", asNumber},
		{"Max replicas", "spec.maxReplicas", asNumber},
	},

	columns: "REFERENCE,MAXPODS",
	rowFields: []field{
		{"REFERENCE", "spec.scaleTargetRef", asReference},
		{"MINPODS", "spec.minReplicas", asNumber},
		{"MAXPODS", "spec.maxReplicas", asNumber},
		{"REPLICAS", "status.currentReplicas", asNumber},
	},
}

var disruptionBudgetPrinter = &printer{
	kind:   "PodDisruptionBudget",
	keys:   "Min available|Max unavailable",
	fields: []field{{"Selector", "spec.selector", asSelector}},
	read: func(d *description, o mapping) {
		o.at("status").fill(d.child("Status"), []field{
			{"Allowed disruptions", "disruptionsAllowed", asNumber},
			{"Current", "currentHealthy", asNumber},
			{"Desired", "desiredHealthy", asNumber},
			{"Total", "expectedPods", asNumber},
		})
	},

	columns:   "ALLOWED DISRUPTIONS",
	rowFields: []field{{"ALLOWED DISRUPTIONS", "status.disruptionsAllowed", asNumber}},
}

func asReference(s string) value {
	kind, name, found := strings.Cut(s, "/")
	if !found {
		return nil
	}
	return mapping{"kind": text(kind), "name": text(name)}
}

func readTemplate(d *description, o mapping) {
	if e := d.child("Pod Template"); e != nil {
		template := o.at("spec").at("template").fill(e, metadataFields)
		readPodSpec(e, template.at("spec"))
	}
}

// readJob works out the conditions, which a job's description leaves out, from its end and its events.
func readJob(d *description, o mapping) {
	readTemplate(d, o)
	if reason, message := d.lastWarning("BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy"); reason != "" {
		o.addCondition(condition("Failed", "True", reason, message))
	} else if d.has("Completed At") {
		o.addCondition(condition("Complete", "True", "", ""))
	}
}

// readJobRow has a STATUS to go by only since 1.30.
func readJobRow(r row, o mapping) {
	status := r.get("STATUS")
	if done := o.at("status")["succeeded"]; done != nil && done == o.at("spec")["completions"] {
		status = cmp.Or(status, "Complete")
	}
	if status == "Complete" || status == "Failed" || status == "Suspended" {
		o.addCondition(condition(status, "True", "", ""))
	}
}
