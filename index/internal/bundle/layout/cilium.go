package layout

// cilium is what `cilium sysdump` writes: one folder, with the time of collection in every name.
var cilium = []rule{
	fetched(`logs-{pod-container}-\d+-\d+(-prev)?.log`),
	is(`k8s-pods-\d+-\d+.yaml`, Pods),
	is(`k8s-events-\d+-\d+.yaml`, Events),
	is(`k8s-nodes-\d+-\d+.yaml`, Nodes),
	skip(`hubble-flows-*.json`, "a sample of network flows"),
	skip(`cilium-sysdump-*/k8s-events-*.html`, "a page that repeats the events"),
	is(`cilium-sysdump-*/*.txt`, Output),
	is(`cilium-bugtool-*/**`, Output),
}
