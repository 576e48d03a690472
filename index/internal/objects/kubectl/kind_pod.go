package kubectl

import (
	"slices"
	"strings"
)

var podPrinter = &printer{
	kind: "Pod",
	keys: "Node,Containers|Node,Status|Node,Start Time|Containers,QoS Class|Containers,Status",
	fields: []field{
		{"Priority", "spec.priority", asNumber},
		{"Start Time", "status.startTime", asTime},
		{"Status", "status.phase", asPhase},
		{"Reason", "status.reason", asText},
		{"Message", "status.message", asText},
		{"IP", "status.podIP", asText},
		{"NominatedNodeName", "status.nominatedNodeName", asText},
		{"QoS Class", "status.qosClass", asText},
	},
	read: readPod,

	columns: "READY,STATUS,RESTARTS",
	rowFields: []field{
		{"IP", "status.podIP", asText},
		{"NODE", "spec.nodeName", asText},
	},
	readRow: readPodRow,
}

// asPhase drops the note in "Terminating (lasts 5m)", which kubectl prints in place of the phase.
func asPhase(s string) value {
	phase, _, _ := strings.Cut(s, " ")
	return asText(phase)
}

var podSpecFields = []field{
	{"Service Account", "serviceAccountName", asText},
	{"Priority Class Name", "priorityClassName", asText},
	{"Node-Selectors", "nodeSelector", asLabels},
	{"Tolerations", "tolerations", asTolerations},
}

// readPodSpec reads what a pod and a workload's template have in common.
func readPodSpec(e *entry, spec mapping) {
	spec.fill(e, podSpecFields)
	for _, c := range e.child("Init Containers").entries() {
		spec.append("initContainers", readContainer(c))
	}
	for _, c := range e.child("Containers").entries() {
		if c.key != "" {
			spec.append("containers", readContainer(c))
		}
	}
	for _, v := range e.child("Volumes").entries() {
		if v.key != "" {
			spec.append("volumes", readVolume(v))
		}
	}
}

func readPod(d *description, o mapping) {
	readPodSpec(d.entry, o.at("spec"))
	node, hostIP, _ := strings.Cut(d.own("Node"), "/")
	o.set("spec.nodeName", asText(node))
	o.set("status.hostIP", asText(hostIP))
	o.set("status.initContainerStatuses", readContainerStatuses(d.child("Init Containers")))
	o.set("status.containerStatuses", readContainerStatuses(d.child("Containers")))
	if d.has("State") || d.has("Last State") { // an excerpt from within a container
		o.set("status.containerStatuses", list{readContainerStatus(d.entry)})
	}

	// A description leaves out its conditions' messages, but the scheduler's event has the same words.
	if scheduled := o.conditionOf("PodScheduled"); scheduled["status"] == text("False") {
		if _, message := d.lastWarning("FailedScheduling"); message != "" {
			scheduled["reason"], scheduled["message"] = text("Unschedulable"), text(message)
		}
	}
}

// volumeSources are by the first word of a volume's Type.
var volumeSources = map[string][]field{
	"Secret":                {{"SecretName", "secret.secretName", asText}, {"Optional", "secret.optional", asBoolean}},
	"ConfigMap":             {{"Name", "configMap.name", asText}, {"Optional", "configMap.optional", asBoolean}},
	"PersistentVolumeClaim": {{"ClaimName", "persistentVolumeClaim.claimName", asText}, {"ReadOnly", "persistentVolumeClaim.readOnly", asBoolean}},
	"HostPath":              {{"Path", "hostPath.path", asText}, {"HostPathType", "hostPath.type", asText}},
	"EmptyDir":              {{"Medium", "emptyDir.medium", asText}, {"SizeLimit", "emptyDir.sizeLimit", asText}},
	"NFS":                   {{"Server", "nfs.server", asText}, {"Path", "nfs.path", asText}},
	"CSI":                   {{"Driver", "csi.driver", asText}, {"VolumeHandle", "csi.volumeHandle", asText}},
	"LocalVolume":           {{"Path", "local.path", asText}},
}

func volumeType(e *entry) string {
	word, _, _ := strings.Cut(e.own("Type"), " ")
	return word
}

func readVolume(e *entry) mapping {
	volume := mapping{"name": text(e.key)}.fill(e, volumeSources[volumeType(e)])
	if volumeType(e) == "EmptyDir" {
		volume.at("emptyDir")
	}
	// A projected volume's Optional is printed as a pointer by most releases, so any but <nil> may mean true.
	for i, c := range e.children {
		source, found := map[string]string{"SecretName": "secret", "ConfigMapName": "configMap"}[c.key]
		if found && volumeType(e) == "Projected" && i+1 < len(e.children) {
			optional := e.children[i+1].value
			reference := mapping{"name": text(c.value), "optional": boolean(optional != "<nil>" && optional != "false")}
			volume.at("projected").append("sources", mapping{source: reference})
		}
	}
	return volume
}

var (
	// The words of STATUS that are the reason of a container's exit.
	exitReasons = keys("Completed,Error,OOMKilled,ContainerCannotRun,StartError,ContainerStatusUnknown,ExitCode,Signal")
	// Those that are the reason why the pod as a whole has failed. OutOfcpu and its like are too.
	failureReasons = keys("Evicted,DeadlineExceeded,NodeAffinity,MatchNodeSelector,NodeShutdown,Shutdown,Terminated,UnexpectedAdmissionError,Preempting,SysctlForbidden")
)

// readPodRow undoes STATUS, which is the pod's phase, its reason, or the state of one container that the row does not name.
func readPodRow(r row, o mapping) {
	word, inInit := strings.CutPrefix(r.get("STATUS"), "Init:")
	ready, _ := leadingNumber(r.get("READY"))
	restarts, _ := leadingNumber(r.get("RESTARTS"))
	allReady := denominator(r.get("READY")) == value(number(ready))
	container := mapping{"name": text(""), "ready": boolean(allReady), "restartCount": number(restarts)}
	reason, code, _ := strings.Cut(word, ":")

	phase := "Pending"
	switch {
	case word == "":
		return
	case slices.Contains(keys("Pending,Succeeded,Failed,Unknown,"+terminating), word) && !inInit:
		phase, container = word, nil
	case word == "SchedulingGated":
		o.addCondition(condition("PodScheduled", "False", word, ""))
		container = nil
	case word == "NodeLost":
		phase, container = "Unknown", nil
		o.set("status.reason", text(word))
	case slices.Contains(failureReasons, word) || strings.HasPrefix(word, "OutOf"):
		phase, container = "Failed", nil
		o.set("status.reason", text(word))
	case word == "Running" || word == "NotReady":
		phase = "Running"
		container.set("state.running", mapping{})
	case inInit && denominator(word) != nil:
		container.set("state.waiting.reason", text("PodInitializing"))
		inInit = false
	case slices.Contains(exitReasons, reason):
		phase = phaseAfterExit(reason, restarts > 0 || ready > 0)
		container.set("state.terminated.reason", text(reason))
		if reason == "ExitCode" {
			container.set("state.terminated.exitCode", asNumber(code))
		} else if reason == "Completed" {
			container.set("state.terminated.exitCode", number(0))
		}
	default:
		if word == "CrashLoopBackOff" || restarts > 0 {
			phase = "Running"
		}
		container.set("state.waiting.reason", text(word))
	}
	if inInit {
		o.set("status.phase", text("Pending"))
		o.at("status").append("initContainerStatuses", container)
		return
	}
	o.set("status.phase", text(phase))
	if container != nil {
		o.at("status").append("containerStatuses", container)
	}
}

// phaseAfterExit tells a pod that has ended from one that is between two runs of a container.
func phaseAfterExit(reason string, goesOn bool) string {
	switch {
	case reason == "Completed":
		return "Succeeded"
	case goesOn:
		return "Running"
	}
	return "Failed"
}
