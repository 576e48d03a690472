package layout

// talos is what `talosctl support` writes: a folder for each node, named as the user addressed it.
var talos = []rule{
	is(`{node}/dependencies.dot`, InNodeFolder),
	is(`service-logs/*.log`, Log),
	is(`kubernetes-logs/{namespace}/{pod-or-container}(-exited)?.log`, Log),
	is(`kubernetes-logs/{namespace}/{pod}/{container}(-exited)?.log`, Log),
	is(`kubernetesResources/systemPods.yaml`, Pods),
}
