package layout

// periscope is what AKS Periscope uploads for each node, as loose files or as a zip with a folder for each collector.
// Its containers' logs are known by their content.
var periscope = []rule{
	is(`systemlogs/(kubelet|docker|containerd)`, Log),
	is(`var_log_(azure_)?{component}.log`, Log),
}
