package layout

// talos is what `talosctl support` writes: a folder for each node, named as the user addressed it.
var talos = []rule{
	is(`{node}/dependencies.dot`, InNodeFolder),
	is(`{node}/controller-runtime.log`, Log),
	is(`{node}/service-logs/*.log`, Log),
	is(`{node}/kubernetes-logs/{namespace}/{container}(-exited)?.log`, Log),
}
