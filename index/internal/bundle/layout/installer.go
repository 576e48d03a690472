package layout

// installer is the log bundle of `openshift-install gather bootstrap`. A control plane node's folder is named by its address.
var installer = []rule{
	is(`network/hostname.txt`, Hostname),
	is(`containers/*.inspect`, Inspection),
	is(`bootstrap/pods/*.inspect`, Inspection),
	is(`control-plane/{node}/journals/*`, Log),
	is(`control-plane/{node}/containers/{container}(-{id})?.log`, Log), // early releases have no ID
	is(`bootstrap/containers/{container}(-{id})?.log`, Log),
	is(`bootstrap/journals/*`, Log),
	is(`containers/{container}-{id}.log`, Log),
	is(`bootstrap/pods/{component}-{id}.log`, Log),
	skip(`unit-status/*.txt`, "a unit's status"),
	skip(`failed-units.txt`, "a list of units"),
	is(`control-plane/{node}/unit-status/{component}(.service)?.log`, Log),
	is(`unit-status/{component}(.service)?.log`, Log),
	is(`(bootstrap|control-plane)/(network|rpm-ostree|services)/**`, Output),
	is(`control-plane/*/(network|rpm-ostree)/**`, Output),
	is(`rendered-assets/**`, Output),
}
