package layout

// kind is what `kind export logs` writes: a folder for each node, with its journals and a copy of its /var/log.
var kind = []rule{
	is(`kind-version.txt`, BesideNodeFolders),
	skip(`(kubernetes-version.txt|docker-info.txt|podman-info.txt|nerdctl-info.txt)`, "a version listing"),
	is(`images.log`, Output),
}
