package layout

// troubleshoot is the support bundle of troubleshoot.sh.
var troubleshoot = []rule{
	{`cluster-resources/pods/logs/{namespace}/{pod}/{container}-logs-errors.log`, PathInfo{Role: Skip, Reason: "the collector's note that it could not get a log"}},
	is(`cluster-resources/pods/logs/{namespace}/{pod}/{container}(-previous)?.log`, Log),
	skip(`cluster-resources/*/*-errors.json`, "the collector's note that it could not get some objects"),
	is(`cluster-resources/pods/*.json`, Pods),
	is(`cluster-resources/events/*.json`, Events),
	is(`host-collectors/journald/{component}.txt`, Log),
	skip(`journald/*-info.json`, "the collector's note of how it ran journalctl"),
	is(`(host-collectors|execution-data)/**`, Output),
}
