package layout

// nodeFiles is what the kubelet and the runtimes keep in /var/log and /var/lib, wherever it was copied to.
var nodeFiles = []rule{
	is(`{namespace}_{pod}_{uid}/{container}/\d+.log*`, Log),
	is(`pods/{uid}/{container}/\d+.log*`, Log),
	is(`pods/{uid}/{container}_\d+.log*`, Log),
	is(`{pod}_{namespace}_{container}-{id}.log`, Log),
	is(`containers/*/{id}-json.log*`, Log),
	logOf("audit", `(kube-apiserver|openshift-apiserver|oauth-apiserver|kubernetes)/audit*.log`),
	logOf("auditd", `log/audit/audit.log*`),
}
