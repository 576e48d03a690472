package listing

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"braid/index/internal/objects"
	"braid/index/internal/objects/health"
	"braid/model/figure"
)

// builtIn has the columns that kubectl and oc print, after NAME.
var builtIn = sync.OnceValue(func() map[string][]column {
	age, status := ageColumn, statusColumn
	template := []column{wide, at("CONTAINERS", "spec.template.spec.containers[*].name"), at("IMAGES", "spec.template.spec.containers[*].image"), {"SELECTOR", selector}}
	replicas := slices.Concat([]column{count("DESIRED", "spec.replicas"), count("CURRENT", "status.replicas"), count("READY", "status.readyReplicas"), age}, template)
	return map[string][]column{
		"Pod": {{"READY", readyContainers}, status, {"RESTARTS", restarts}, age, wide, atOr("IP", "status.podIP", none), atOr("NODE", "spec.nodeName", none)},
		"Node": {
			status, {"ROLES", func(r *row) string { return cmp.Or(strings.Join(Roles(r.Object), ","), none) }}, age, at("VERSION", "status.nodeInfo.kubeletVersion"), wide,
			atOr("INTERNAL-IP", `status.addresses[?(@.type=="InternalIP")].address`, none), atOr("EXTERNAL-IP", `status.addresses[?(@.type=="ExternalIP")].address`, none),
			at("OS-IMAGE", "status.nodeInfo.osImage"), at("KERNEL-VERSION", "status.nodeInfo.kernelVersion"), at("CONTAINER-RUNTIME", "status.nodeInfo.containerRuntimeVersion"),
		},
		"Namespace":             {status, age},
		"Deployment":            slices.Concat([]column{{"READY", readyReplicas}, count("UP-TO-DATE", "status.updatedReplicas"), count("AVAILABLE", "status.availableReplicas"), age}, template),
		"StatefulSet":           slices.Concat([]column{{"READY", readyReplicas}, age}, template),
		"ReplicaSet":            replicas,
		"ReplicationController": replicas,
		"DeploymentConfig":      slices.Concat([]column{count("REVISION", "status.latestVersion")}, replicas),
		"DaemonSet": slices.Concat([]column{
			count("DESIRED", "status.desiredNumberScheduled"), count("CURRENT", "status.currentNumberScheduled"), count("READY", "status.numberReady"),
			count("UP-TO-DATE", "status.updatedNumberScheduled"), count("AVAILABLE", "status.numberAvailable"), {"NODE SELECTOR", nodeSelector}, age,
		}, template),
		"Job":     slices.Concat([]column{status, {"COMPLETIONS", completions}, {"DURATION", jobDuration}, age}, template),
		"CronJob": {at("SCHEDULE", "spec.schedule"), atOr("SUSPEND", "spec.suspend", "false"), length("ACTIVE", "status.active[*].name"), ageAt("LAST SCHEDULE", "status.lastScheduleTime"), age},
		"Service": {
			atOr("TYPE", "spec.type", "ClusterIP"), atOr("CLUSTER-IP", "spec.clusterIP", none), {"EXTERNAL-IP", externalAddress}, {"PORT(S)", servicePorts}, age, wide, {"SELECTOR", selector},
		},
		"Endpoints":     {{"ENDPOINTS", endpoints}, age},
		"EndpointSlice": {at("ADDRESSTYPE", "addressType"), at("PORTS", "ports[*].port"), {"ENDPOINTS", func(r *row) string { return some(Follow(r.value, "endpoints[*].addresses")) }}, age},
		"Ingress":       {atOr("CLASS", "spec.ingressClassName", none), atOr("HOSTS", "spec.rules[*].host", "*"), {"ADDRESS", balancerAddress}, age},
		"Route":         {firstOf("HOST/PORT", "spec.host", "status.ingress[0].host"), at("PATH", "spec.path"), at("SERVICES", "spec.to.name"), atOr("PORT", "spec.port.targetPort", "<all>"), at("TERMINATION", "spec.tls.termination")},
		"PersistentVolumeClaim": {
			status, at("VOLUME", "spec.volumeName"), at("CAPACITY", "status.capacity.storage"), accessModes("status"), at("STORAGECLASS", "spec.storageClassName"), age,
		},
		"PersistentVolume": {
			at("CAPACITY", "spec.capacity.storage"), accessModes("spec"), at("RECLAIM POLICY", "spec.persistentVolumeReclaimPolicy"), status,
			pair("CLAIM", "spec.claimRef.namespace", "spec.claimRef.name"), at("STORAGECLASS", "spec.storageClassName"), age,
		},
		"StorageClass": {
			at("PROVISIONER", "provisioner"), at("RECLAIMPOLICY", "reclaimPolicy"), at("VOLUMEBINDINGMODE", "volumeBindingMode"),
			atOr("DEFAULT", `metadata.annotations.storageclass\.kubernetes\.io/is-default-class`, "false"), age,
		},
		"VolumeAttachment":    {at("ATTACHER", "spec.attacher"), at("PV", "spec.source.persistentVolumeName"), at("NODE", "spec.nodeName"), at("ATTACHED", "status.attached"), age},
		"ConfigMap":           {{"DATA", dataKeys}, age},
		"Secret":              {at("TYPE", "type"), {"DATA", dataKeys}, age},
		"ResourceQuota":       {age, {"USED", quotaUse}},
		"Lease":               {at("HOLDER", "spec.holderIdentity"), age},
		"PodDisruptionBudget": {atOr("MIN AVAILABLE", "spec.minAvailable", "N/A"), atOr("MAX UNAVAILABLE", "spec.maxUnavailable", "N/A"), count("ALLOWED DISRUPTIONS", "status.disruptionsAllowed"), age},
		"HorizontalPodAutoscaler": {
			pair("REFERENCE", "spec.scaleTargetRef.kind", "spec.scaleTargetRef.name"), at("MINPODS", "spec.minReplicas"), at("MAXPODS", "spec.maxReplicas"), count("REPLICAS", "status.currentReplicas"), age,
		},
		"APIService":                {pair("SERVICE", "spec.service.namespace", "spec.service.name"), condition("Available"), age},
		"CertificateSigningRequest": {age, at("SIGNERNAME", "spec.signerName"), at("REQUESTOR", "spec.username"), {"CONDITION", status.cell}},
		"ClusterOperator": {
			at("VERSION", `status.versions[?(@.name=="operator")].version`), condition("Available"), condition("Progressing"), condition("Degraded"),
			ageAt("SINCE", `status.conditions[?(@.type=="Available")].lastTransitionTime`), {"MESSAGE", func(r *row) string { return OperatorMessage(health.ConditionsOf(r.status)) }},
		},
		"ClusterVersion": {
			at("VERSION", "status.history[0].version"), condition("Available"), condition("Progressing"),
			ageAt("SINCE", `status.conditions[?(@.type=="Progressing")].lastTransitionTime`), at("STATUS", `status.conditions[?(@.type=="Progressing")].message`),
		},
		"MachineConfigPool": {
			at("CONFIG", "status.configuration.name"), condition("Updated"), condition("Updating"), condition("Degraded"), count("MACHINECOUNT", "status.machineCount"),
			count("READYMACHINECOUNT", "status.readyMachineCount"), count("UPDATEDMACHINECOUNT", "status.updatedMachineCount"), count("DEGRADEDMACHINECOUNT", "status.degradedMachineCount"), age,
		},
		"Event": {
			eventColumn("LAST SEEN", func(r *row, e objects.Event) string { return r.since(e.Time) }),
			eventColumn("TYPE", func(_ *row, e objects.Event) string { return e.Type }),
			eventColumn("REASON", func(_ *row, e objects.Event) string { return e.Reason }),
			eventColumn("OBJECT", func(_ *row, e objects.Event) string { return strings.ToLower(e.Kind) + "/" + e.Name }),
			eventColumn("MESSAGE", func(_ *row, e objects.Event) string { return e.Message }), wide,
			eventColumn("SOURCE", func(_ *row, e objects.Event) string { return e.Reporter }),
			eventColumn("COUNT", func(_ *row, e objects.Event) string { return strconv.Itoa(max(e.Count, 1)) }),
			at("NAME", "metadata.name"),
		},
		"Alert": {at("STATE", "status.state"), at("SEVERITY", "metadata.labels.severity"), age, at("MESSAGE", "status.message")},
		"EtcdMember": {
			status, at("LEADER", "status.leader"), at("VERSION", "status.version"), at("TERM", "status.term"),
			{"DB SIZE", func(r *row) string { return figure.Bytes(int64(r.status.Int("dbSize"))) }}, at("ALARMS", "status.alarms"), wide, at("ENDPOINTS", "status.endpoints"),
		},
	}
})

func count(header, path string) column { return atOr(header, path, "0") }

func length(header, path string) column {
	return column{header, func(r *row) string { return strconv.Itoa(len(Follow(r.value, path))) }}
}

func pair(header, first, second string) column {
	return column{header, func(r *row) string { return strings.Trim(r.joined(first)+"/"+r.joined(second), "/") }}
}

func firstOf(header, first, second string) column {
	return column{header, func(r *row) string { return cmp.Or(r.joined(first), r.joined(second)) }}
}

func condition(kind string) column {
	return at(strings.ToUpper(kind), `status.conditions[?(@.type=="`+kind+`")].status`)
}

func eventColumn(header string, cell func(*row, objects.Event) string) column {
	return column{header, func(r *row) string {
		e, _ := objects.DecodeEvent(objects.Copy(r.Text))
		return cell(r, e)
	}}
}

func accessModes(part string) column {
	short := strings.NewReplacer("ReadWriteOncePod", "RWOP", "ReadWriteOnce", "RWO", "ReadOnlyMany", "ROX", "ReadWriteMany", "RWX")
	return column{"ACCESS MODES", func(r *row) string { return short.Replace(r.joined(part + ".accessModes")) }}
}
