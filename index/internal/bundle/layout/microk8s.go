package layout

// microK8s is the report of `microk8s inspect`. Its folder k8s has kubectl's text, and a cluster's dump as one stream.
var microK8s = []rule{
	{`snap.microk8s.daemon-{component}/journal.log`, PathInfo{Role: Log, NamesNode: true}},
	skip(`snap.microk8s.*/systemctl.log`, "a unit's status"),
	is(`inspection-report/(args|sys|network|dqlite)/**`, Output),
}
