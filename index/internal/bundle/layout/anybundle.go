package layout

// anyBundle holds the conventions that collectors share. It comes last.
var anyBundle = []rule{
	is(`timestamp`, Timestamp),
	{`nodes/{node}/dmesg`, Place{Role: Log, Component: "kernel"}},
	is(`nodes/{node}/**`, Unknown),
	logOf("kernel", `(dmesg|dmesg.log|dmesg.txt|dmesg.old)`),
}
