package objects

import (
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/objects/kinds"
)

// List says that all objects of a kind were listed, so that one which is not among them did not exist.
type List struct {
	Kind, Namespace string
	Everywhere      bool // in every namespace
}

// addLists notes where a list was complete: in the namespaces of its items, or in the one that an empty list's path names.
// A list that spans two namespaces was made with --all-namespaces.
func (f *Found) addLists(items []Item, listed typeName, e envelope, path string) {
	seen := map[List]bool{}
	for i := range items {
		list := List{Kind: items[i].Kind, Namespace: items[i].Namespace}
		if list.Everywhere = list.Kind == items[0].Kind && list.Namespace != items[0].Namespace; !seen[list] {
			seen[list], f.Lists = true, append(f.Lists, list)
		}
	}
	kind, _ := qualify(cmp.Or(listed.kind, kinds.OfPath(path)), listed.apiVersion)
	if !e.hasItems && kind != "" {
		f.Lists = append(f.Lists, List{Kind: kind, Namespace: kinds.NamespaceOfPath(cmp.Or(e.selfLink, path), kind)})
	}
}

// collectedWhole are the kinds of which collectors take all or none. Of others they take those that something names.
var collectedWhole = []string{"StorageClass", "IngressClass", "PersistentVolume", "PersistentVolumeClaim", "Service"}

// addUnlisted decides which objects that stand in no list stand for all of their kind: those in a stream of several,
// and those of a kind that is collected whole. A must-gather has lists, and files an object alone only where it has picked that.
func (f *Found) addUnlisted(alone []List, path string) {
	for _, list := range slices.Compact(slices.Clone(alone)) {
		inStream := len(alone) > 1 && list.Kind != "Node"
		if inStream || slices.Contains(collectedWhole, list.Kind) && !strings.Contains(path, "namespaces/") {
			f.Lists = append(f.Lists, list)
		}
	}
}
