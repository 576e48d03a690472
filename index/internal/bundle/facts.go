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
	found := b.ledger.snapshot()
	s := newSurvey(found)
	facts := Facts{
		Files:      slices.Clone(found.files),
		Warnings:   slices.Clone(found.warnings),
		Identities: make([]Identity, len(found.origins)),
		Pods:       s.pods.distinct(),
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

// survey puts together what different files have said.
type survey struct {
	pods    *podTable
	nodes   map[string]string  // a known node's name, by any name or address of it
	hosts   map[hostKey]string // what journals call the node at an address
	notes   map[location]note  // what is said in each folder
	folders map[location]folderFacts
	links   map[location]layout.Place
}

type hostKey struct {
	bundle  int
	address string
}

// folderFacts is what holds in a folder, from it and those above it.
type folderFacts struct {
	note
	namesake string // the node that the nearest of them is named after
}

func newSurvey(found accounts) *survey {
	s := &survey{
		nodes: map[string]string{}, hosts: map[hostKey]string{}, notes: map[location]note{},
		folders: map[location]folderFacts{}, links: map[location]layout.Place{},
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
	for _, n := range found.notes {
		said := s.notes[n.folder]
		said.join(n.note)
		s.notes[n.folder] = said
	}
	for _, o := range found.origins {
		if o.host != "" {
			s.hosts[hostKey{o.root.number, o.place.Node}] = o.host
		}
	}
	for _, link := range found.links {
		s.links[link.target] = link.place
	}
	s.pods = newPodTable(found.pods)
	return s
}

func (s *survey) addNode(name string) {
	s.nodes[name] = name
	short, _, _ := strings.Cut(name, ".")
	if !isAddress(name) && !s.isNode(short) {
		s.nodes[short] = name
	}
}

func (s *survey) isNode(name string) bool { return s.nodes[name] != "" }

// folder gives the facts of a folder whose PATH lies at outer.
func (s *survey) folder(at location, outer string) folderFacts {
	facts, known := s.folders[at]
	if known {
		return facts
	}
	facts.note = s.notes[at]
	facts.namesake = layout.NodeOfFolder(path.Join(outer, at.inner), s.isNode)
	if at.inner != "." {
		above := s.folder(at.parent(), outer)
		if above.holdsNodes {
			facts.namesake = path.Base(at.inner)
		}
		facts.fill(above.note)
		facts.namesake = cmp.Or(facts.namesake, above.namesake)
	}
	s.folders[at] = facts
	return facts
}

func (s *survey) identify(o *origin) Identity {
	folder := s.folder(o.location().parent(), o.outer)
	id := Identity{Bundle: o.root.number, Collected: folder.collected, Modified: o.modified}
	if o.kind == Events {
		id.Component = "events"
		return id
	}
	place := o.place
	if linked, found := s.links[o.location()]; found && place.Pod == "" {
		place = linked
	} else if place.Role == layout.Unknown && place.Pod == "" && folder.namesake == "" && len(s.pods.all) > 0 {
		if named, found := s.pods.namesake(o.inner); found {
			place = named
		}
	}
	s.pods.identify(&id, place, o.location())
	id.Component = cmp.Or(id.Container, place.Component, nameOf(o, id.Pod))

	if id.Pod == "" && id.Container == "" && id.ContainerID == "" {
		id.Zone = cmp.Or(folder.zone, folder.offset) // a container keeps UTC, whatever its node does
		if o.kind != PrefixedLines {
			folder.namesake = cmp.Or(folder.namesake, layout.NodeOfFile(path.Base(o.inner), s.isNode))
			id.Node = s.nodeOf(o, folder)
		}
	} else if id.Node == "" && !o.place.FromAnyNode {
		// The layout's own folders are named after pods and containers, and one of those may be "worker-0".
		folder.namesake = ""
		if o.place.Height <= strings.Count(o.inner, "/")+1 {
			folder.namesake = s.folder(o.location().above(max(o.place.Height, 1)), o.outer).namesake
		}
		id.Node = s.nodeOf(o, folder)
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
func (s *survey) nodeOf(o *origin, folder folderFacts) string {
	stated := cmp.Or(o.place.Node, folder.node)
	if isAddress(stated) {
		return cmp.Or(s.nodes[stated], folder.node, s.hosts[hostKey{o.root.number, stated}], stated)
	}
	return cmp.Or(stated, s.nodes[folder.namesake], folder.namesake)
}
