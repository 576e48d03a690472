package layout

// anyBundle holds the conventions that collectors share. It comes last.
var anyBundle = []rule{
	is(`timestamp`, Timestamp),
	is(`(pods.json|pods.yaml)`, Pods),
	is(`(events.json|events.yaml)`, Events),
	is(`(nodes.json|nodes.yaml)`, Nodes),
	{`nodes/{node}/dmesg`, Place{Role: Log, Component: "kernel"}},
	is(`nodes/{node}/**`, Unknown),
	logOf("kernel", `(dmesg|dmesg.log|dmesg.txt|dmesg.old)`),
}
