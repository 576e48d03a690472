package layout

// prow is the gather-extra step of OpenShift's CI. Its audit logs lie as in a must-gather.
var prow = []rule{
	is(`pods/{namespace}_{pod}_{container}(_previous)?.log`, Log),
	logOf("journal", `nodes/{node}/(journal|journal-previous)`),
	logOf("auditd", `nodes/{node}/audit`),
	skip(`nodes/*/heap`, "a memory profile"),
	skip(`metrics/prometheus*.tar`, "Prometheus's database"),
	is(`(oc_cmds|metrics)/**`, Output),
}
