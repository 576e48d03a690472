package layout

// rancher is what Rancher's logs collector takes from one node.
var rancher = []rule{
	is(`systeminfo/hostname`, Hostname),
	is(`systeminfo/date`, Date),
	is(`systeminfo/timedatectl`, Zone),
	logOf("kernel", `systeminfo/dmesg`),
	is(`systeminfo/**`, Output),
	is(`journald/*`, Log),
	is(`(containerinspect|podinspect)/*`, Inspection),
	is(`podlogs/k8s_{container}_{pod}_{namespace}_{uid}_\d+`, Log),
	fetched(`podlogs/{namespace-pod}(-previous)?`),
	is(`containerlogs/*`, Log),
}
