package layout

// mustGather is what `oc adm must-gather` and `oc adm inspect` write.
var mustGather = []rule{
	is(`namespaces/{namespace}/pods/{pod}/{container}/*/logs/*`, Log),
	is(`namespaces/{namespace}/pods/{pod}/{container}/*/logs/rotated/*`, Log),
	is(`namespaces/{namespace}/pods/{pod}/{container}/logs/*`, Log), // as some products' own images write it

	is(`host_service_logs/*/{component}_service.log`, Log),
	is(`host_service_logs/windows/log_files/{component}/**`, PrefixedLog),
	is(`host_service_logs/(kubelet|kube-proxy|hybrid-overlay)/*`, PrefixedLog), // Windows nodes, in early releases
	is(`nodes/{node}/*_logs_{component}`, Log),
	skip(`nodes/*/sysinfo.(log|tgz)`, "a hardware listing"),
	skip(`nodes/*/(lscpu|lspci|proc_cmdline|ethtool_channels|ethtool_features)`, "a hardware listing"),

	is(`static-pods/{component}/{node}-(termination|startup)*`, Log),
	skip(`audit_logs/*.audit_logs_listing`, "a list of files"),
	logOf("audit", `audit_logs/*/{node}-audit*`),
	is(`audit_logs/{component}/{node}-(termination|startup)*`, Log),
	is(`audit_logs/{component}/*`, Log),
	logOf("machine-config-daemon", `machine_config_termination_logs/{node}/**`),

	logOf("must-gather", `(gather.logs|must-gather.logs|must-gather.log)`),
	skip(`event-filter.html`, "a page that repeats the events"),
	skip(`network_logs/*.(tar|tgz)`, "an archive of network databases"),
	skip(`insights-data/**`, "the Insights operator's archive"),
	is(`(network_logs|etcd_info|monitoring|pod_network_connectivity_check)/**`, Output),
}
