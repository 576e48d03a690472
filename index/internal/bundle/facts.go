package bundle

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"braid/index/internal/bundle/layout"
)

// Facts may be called at any time, also while Walk runs in another goroutine.
func (b *Bundle) Facts() Facts {
	found := b.inventory.snapshot()
	s := newIdentifier(found)
	facts := Facts{
		Files:        slices.Clone(found.files),
		Warnings:     slices.Clone(found.warnings),
		Identities:   make([]Identity, len(found.origins)),
		Pods:         s.pods.distinct(),
		PassingFault: found.passingFault,
	}
	for i, o := range found.origins {
		facts.Identities[i] = s.identify(o)
	}
	names := map[string]bool{}
	for _, node := range found.nodes {
		names[node.Name] = true
	}
	facts.Nodes = slices.Sorted(maps.Keys(names))
	return facts
}

// identifier works out whose each log is, from what all the files have said.
type identifier struct {
	pods     *podTable
	nodes    map[string]string     // a known node's name, by any name or address of it
	hosts    map[hostKey]string    // what journals call the node at an address
	metadata map[location]metadata // what the metadata files of each folder say
	folders  map[location]folderFacts
	links    map[location]layout.PathInfo
}

type hostKey struct {
	bundle  int
	address string
}

// folderFacts is a folder's metadata, with what it inherits from the folders above it.
type folderFacts struct {
	metadata
	namedNode string // the node that this folder, or the nearest above it, is named after
}

func newIdentifier(found inventoryLists) *identifier {
	s := &identifier{
		nodes: map[string]string{}, hosts: map[hostKey]string{}, metadata: map[location]metadata{},
		folders: map[location]folderFacts{}, links: map[location]layout.PathInfo{},
	}
	for _, node := range found.nodes {
		for _, address := range node.Addresses {
			s.nodes[address] = node.Name
		}
		s.addNode(node.Name)
	}
	for _, pod := range found.pods {
		s.addNode(pod.Node)
	}
	delete(s.nodes, "")
	for _, n := range found.metadata {
		said := s.metadata[n.folder]
		said.join(n.metadata)
		s.metadata[n.folder] = said
	}
	for _, o := range found.origins {
		if o.host != "" {
			s.hosts[hostKey{o.root.number, o.pathInfo.Node}] = o.host
		}
	}
	for _, link := range found.links {
		s.links[link.target] = link.pathInfo
	}
	s.pods = newPodTable(found.pods)
	return s
}

func (s *identifier) addNode(name string) {
	s.nodes[name] = name
	short, _, _ := strings.Cut(name, ".")
	if !isAddress(name) && !s.isNode(short) {
		s.nodes[short] = name
	}
}

func (s *identifier) isNode(name string) bool { return s.nodes[name] != "" }

// folder gives the facts of a folder whose PATH lies at outer.
func (s *identifier) folder(at location, outer string) folderFacts {
	facts, known := s.folders[at]
	if known {
		return facts
	}
	facts.metadata = s.metadata[at]
	facts.namedNode = layout.NodeOfFolder(path.Join(outer, at.inner), s.isNode)
	if at.inner != "." {
		above := s.folder(at.parent(), outer)
		if above.holdsNodes {
			facts.namedNode = path.Base(at.inner)
		}
		facts.fill(above.metadata)
		facts.namedNode = cmp.Or(facts.namedNode, above.namedNode)
	}
	s.folders[at] = facts
	return facts
}

func (s *identifier) identify(o *origin) Identity {
	folder := s.folder(o.location().parent(), o.outer)
	id := Identity{Bundle: o.root.number, Collected: folder.collected, Modified: o.modified}
	if o.kind == States {
		id.Component = "state"
		return id
	}
	if o.kind == Events {
		id.Component = "events"
		return id
	}
	pathInfo := o.pathInfo
	if linked, found := s.links[o.location()]; found && pathInfo.Pod == "" {
		pathInfo = linked
	} else if pathInfo.Role == layout.Unknown && pathInfo.Pod == "" && folder.namedNode == "" && len(s.pods.all) > 0 {
		if named, found := s.pods.matchByName(o.inner); found {
			pathInfo = named
		}
	}
	s.pods.identify(&id, pathInfo, o.location())
	id.Component = cmp.Or(id.Container, pathInfo.Component, nameOf(o, id.Pod))

	if id.Pod == "" && id.Container == "" && id.ContainerID == "" {
		id.Zone = cmp.Or(folder.zone, folder.offset) // a container keeps UTC, whatever its node does
		if o.kind != PrefixedLines {
			folder.namedNode = cmp.Or(folder.namedNode, layout.NodeOfFile(path.Base(o.inner), s.isNode))
			id.Node = s.nodeOf(o, folder)
		}
	} else if id.Node == "" && !o.pathInfo.FromAnyNode {
		// The layout's own folders are named after pods and containers, and one of those may be "worker-0".
		folder.namedNode = ""
		if o.pathInfo.Height <= strings.Count(o.inner, "/")+1 {
			folder.namedNode = s.folder(o.location().above(max(o.pathInfo.Height, 1)), o.outer).namedNode
		}
		id.Node = s.nodeOf(o, folder)
		if id.Pod == "" && pathInfo.PodOrContainer != "" && id.Node != "" {
			s.pods.identifyByContainer(&id)
		}
	} else if id.Node == "" && folder.node != "" && strings.HasSuffix(id.Pod, "-"+folder.node) {
		id.Node = folder.node // a static pod's name ends in its node's
	}
	return id
}

// nameOf is the component of a file of which nothing else is known.
func nameOf(o *origin, pod string) string {
	switch {
	case pod != "":
		return pod
	case o.isRoot && (o.inner == stdinPath || o.inner == "stdin"):
		return "stdin"
	case o.isRoot && path.Base(o.outer) == "fd": // the shell's <(...)
		return "pipe"
	}
	stem, _ := layout.Stem(path.Base(o.inner))
	return stem
}

// nodeOf prefers a name to an address, and what a layout or a file states to what a name suggests.
func (s *identifier) nodeOf(o *origin, folder folderFacts) string {
	stated := cmp.Or(o.pathInfo.Node, folder.node)
	if isAddress(stated) {
		return cmp.Or(s.nodes[stated], folder.node, s.hosts[hostKey{o.root.number, stated}], stated)
	}
	return cmp.Or(stated, s.nodes[folder.namedNode], folder.namedNode)
}
