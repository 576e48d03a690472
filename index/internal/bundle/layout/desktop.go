package layout

// desktop is what a bundle picks up on people's computers.
var desktop = []rule{
	skip(`__MACOSX/**`, "macOS metadata"),
	skip(`._*`, "macOS metadata"),
	skip(`.git/**`, "Git's own data"),
}
