package kubectl

import (
	"slices"
	"strings"
)

func keys(joined string) []string { return strings.Split(joined, ",") }

// topKeys are the keys that stand at the margin of the built-in kinds' descriptions, and after which a gap can come.
var topKeys = keys("Namespace,Labels,Annotations,CreationTimestamp,Status,Events,Conditions,Controlled By,Selector," +
	"Node,Start Time,Priority,Service Account,IP,IPs,Init Containers,Containers,Volumes,QoS Class,Node-Selectors,Tolerations," +
	"Roles,Taints,Unschedulable,Lease,Addresses,Capacity,Allocatable,System Info,Non-terminated Pods,Allocated resources," +
	"Replicas,Pods Status,Pod Template,OldReplicaSets,NewReplicaSet,Volume Claims,Last Schedule Time,Active Jobs," +
	"Type,Port,TargetPort,Endpoints,Subsets,Rules,Source,Provisioner,Parameters,ReclaimPolicy,Policy Types,API Version,Kind,Metadata,Spec")

var (
	containerKeys = keys("Container ID,Image,Image ID,Port,Ports,Host Port,Host Ports,SeccompProfile,Command,Args,State,Last State,Ready," +
		"Restart Count,Limits,Requests,Liveness,Readiness,Startup,Environment Variables from,Environment,Environment Variables,Mounts,Volume Mounts,Devices")
	stateKeys     = keys("Reason,Message,Exit Code,Signal,Started,Finished")
	conditionKeys = keys("Last Heartbeat Time,Last Probe Time,Last Transition Time,Last Update Time,Message,Observed Generation,Reason,Severity,Status,Type")
	firstKeys     = keys("Container ID,Image,Type,State") // of a container or a volume
	// What follows the volumes of a pod or of a template.
	keysAfterVolumes = keys("QoS Class,Node-Selectors,Tolerations,Priority Class Name,Topology Spread Constraints,Events,Conditions," +
		"Volume Claims,OldReplicaSets,Last Schedule Time")
)

// innerKeys are the keys that stand under another.
var innerKeys = map[string][]string{
	"State":            stateKeys,
	"Last State":       stateKeys,
	"Conditions":       conditionKeys,
	"Source":           keys("Type,Server,Path,Driver,VolumeHandle,FSType,ReadOnly,HostPathType"),
	"Owner References": keys("API Version,Block Owner Deletion,Controller,Kind,Name,UID"),
	"IPs":              {"IP"},
	"Lease":            keys("HolderIdentity,AcquireTime,RenewTime"),
	"Addresses":        keys("InternalIP,ExternalIP,Hostname,InternalDNS,ExternalDNS"),
	"Subsets":          keys("Addresses,NotReadyAddresses,Ports"),
	"System Info": keys("Machine ID,System UUID,Boot ID,Kernel Version,OS Image,Operating System,Architecture," +
		"Container Runtime Version,Kubelet Version,Kube-Proxy Version"),
	"Pod Template":  keys("Labels,Annotations,Service Account,Init Containers,Containers,Volumes,Priority Class Name,Node-Selectors,Tolerations"),
	"Volume Claims": keys("Name,StorageClass,Labels,Annotations,Capacity,Access Modes"),
}

// holdsByKey is for a description that was pasted outside a fence, and so lost its indents.
// "Reason: Error" belongs under "Last State:" because that can hold it, and "Ready: False" then closes both.
func holdsByKey(grandparent, parent, e *entry) bool {
	// Labels, resources and the names of containers and volumes are in lower case, and kubectl's own keys are not.
	isData := !isCapitalised(e.key)
	isName := e.isName
	switch {
	case parent.key == "" || slices.Contains(headings, e.text) || grandparent.key == "Environment":
		return false
	case strings.HasSuffix(grandparent.key, "Containers"):
		return slices.Contains(containerKeys, e.key) || isData && !isName
	case grandparent.key == "Volumes":
		return !isName && !slices.Contains(keysAfterVolumes, e.key)
	case strings.HasSuffix(parent.key, "Containers") || parent.key == "Volumes":
		return isName
	case parent.key == "Environment":
		return !slices.Contains(containerKeys, e.key) && !slices.Contains(keysAfterVolumes, e.key) && !isName
	case grandparent.key == "" && parent.value == "" && slices.Contains(keys("Metadata,Spec,Status"), parent.key):
		return e.key != "Events" && e.key != "Spec" && (e.key != "Status" || e.value != "")
	}
	return slices.Contains(innerKeys[parent.key], e.key) || isData && isCapitalised(parent.key) && !isName
}
