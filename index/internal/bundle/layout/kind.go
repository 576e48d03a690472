package layout

// kind is what `kind export logs` writes: a folder for each node, with its journals and a copy of its /var/log.
var kind = []rule{
	is(`{node}/kubernetes-version.txt`, InNodeFolder),
	skip(`(kind-version.txt|docker-info.txt|podman-info.txt|nerdctl-info.txt)`, "a version listing"),
	{`images.log`, Place{Role: Output}},
	{`alternatives.log`, Place{Role: Output}},
}
