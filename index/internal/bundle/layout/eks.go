package layout

// eks is what Amazon's eks-log-collector takes from one node. Its var_log has copies of /var/log/pods, as nodeFiles reads them.
var eks = []rule{
	is(`kernel/uname.txt`, Hostname),
	// Only the form with dates can be placed in time once the start of the ring buffer has been overwritten.
	logOf("kernel", `kernel/(dmesg.human.current|dmesg.boot)`),
	skip(`kernel/dmesg.current`, "another view of dmesg"),
	is(`(containerd|sandbox-image)/{component}-log.txt`, Log),
	is(`containerd/containerd-*.txt`, Output),
	is(`docker/docker-*.txt`, Output),
	is(`kubelet/(svc.log|kubelet_service.txt|kubelet-eks_service.txt)`, Output),
	skip(`networking/(ip*|conntrack*|ifconfig|ethtool|ebpf-*|curl_api_server|configure-multicard-interfaces).txt`, "a listing of the node's state"),
	skip(`storage/(mounts|inodes|lsblk|lvs|pvs|vgs|fstab|xfs|pod_local_storage).txt`, "a listing of the node's state"),
	skip(`system/(instance-id|region|availability-zone|selinux|pkglist|services|top|ps|ps-threads|netstat).txt`, "a listing of the node's state"),
	skip(`system/(procstat|allprocstat|cpu_throttling|io_throttling|last_reboot|large_environments).txt`, "a listing of the node's state"),
	is(`(sysctls|ipamd|cni)/*.txt`, Output),
	skip(`(script-params.txt|cni-configuration-variables-*.json)`, "the collector's own settings"),
}
