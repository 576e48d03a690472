package layout

// anyBundle holds the conventions that collectors share.
var anyBundle = []rule{
	is(`timestamp`, Timestamp),
	is(`(pods.json|pods.yaml)`, Pods),
	is(`(events.json|events.yaml)`, Events),
	is(`(nodes.json|nodes.yaml)`, Nodes),
	logOf("kernel", `(dmesg|dmesg.log|dmesg.txt|dmesg.old)`),
}
