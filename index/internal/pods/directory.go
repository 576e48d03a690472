package pods

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"braid/index/internal/objects"
	"braid/model"
)

// ID is a pod's index in Directory.Pods, plus 1. 0 is none.
type ID uint32

// reused stands in for the ID of a name that more than one pod has had.
const reused ID = math.MaxUint32

// Place is when a record was written, and on which node if one of the node's own services wrote it.
type Place struct {
	Time int64
	Node string
}

// Sighting is what all the records about one key have in common.
type Sighting struct {
	First int64  // the earliest time, or math.MaxInt64
	Node  string // of the earliest record that has one
}

// Writer is what a source's path and objects say of the pod that wrote it.
type Writer struct{ Namespace, Name, UID, Node, ContainerID string }

// Of returns the best key that w has, or 0 where no pod wrote the source.
func (k *Keys) Of(w Writer) Key {
	return cmp.Or(k.internText(uidKey, w.UID), k.internName(w.Namespace, w.Name), k.internText(containerKey, w.ContainerID))
}

// Evidence is all that a bundle says of its pods.
type Evidence struct {
	Keys      *Keys // not in use elsewhere
	Objects   []objects.Pod
	Writers   []Writer
	Sightings []Sighting // by Key
	Links     []Link     // in the order of the bundle's text
	Adds      []Add
	Place     func(record uint32) Place
}

// life is one pod while the evidence is weighed.
type life struct {
	model.Pod
	name     Key
	first    int64 // when it was first seen
	opened   int64 // from when its name means it
	mirrorOf *life
	id       ID
}

func (l *life) isStatic() bool { return len(l.UID) == staticLength }

// Directory says which pod each key means. It does not change, so it is safe for concurrent use.
type Directory struct {
	Pods []model.Pod // by namespace, name and the time of their start

	keys  *Keys
	fixed []ID // by Key
	named map[Key]*namesakes
}

// namesakes are the pods that have had one name, in the order in which they opened.
type namesakes struct {
	all    []*life
	byNode map[string][]*life
}

type resolver struct {
	Evidence
	*Directory
	lives []*life
	byKey map[Key]*life // UIDs and container IDs
}

// Resolve weighs the evidence. The result does not depend on the order in which keys were numbered.
func Resolve(e Evidence) *Directory {
	r := resolver{Evidence: e, Directory: &Directory{keys: e.Keys, named: map[Key]*namesakes{}}, byKey: map[Key]*life{}}
	r.readObjects()
	r.readWriters()
	r.readUIDs()
	r.groupByName(func(l *life) bool { return l.isStatic() })
	r.findMirrors()
	r.groupByName(func(l *life) bool { return l.mirrorOf == nil })
	r.addUnidentified()
	r.readContainers()
	r.number()
	return r.Directory
}

func (r *resolver) withUID(uid string) *life {
	key := r.keys.internText(uidKey, uid)
	if r.byKey[key] == nil {
		r.byKey[key] = &life{Pod: model.Pod{UID: uid}, first: math.MaxInt64}
		r.lives = append(r.lives, r.byKey[key])
	}
	return r.byKey[key]
}

func (r *resolver) setName(l *life, name Key) {
	if l.name == 0 && name != 0 {
		l.name = name
		l.Namespace, l.Name, _ = strings.Cut(r.keys.info[name].text, "/")
	}
}

func (r *resolver) readObjects() {
	for _, object := range r.Objects {
		uid := cmp.Or(object.ConfigHash, object.UID)
		if uid == "" {
			continue
		}
		l := r.withUID(uid)
		r.setName(l, r.keys.internName(object.Namespace, object.Name))
		l.Node, l.Restarts = cmp.Or(l.Node, object.Node), max(l.Restarts, object.Restarts)
		if !object.Created.IsZero() {
			l.first = min(l.first, object.Created.UnixNano())
		}
		if object.UID != "" && object.UID != uid {
			r.withUID(object.UID).mirrorOf = l
		}
		for _, c := range object.Containers {
			if c.ID != "" {
				r.byKey[r.keys.internText(containerKey, c.ID)] = l
			}
		}
	}
}

func (r *resolver) readWriters() {
	for _, w := range r.Writers {
		if w.UID != "" {
			l := r.withUID(w.UID)
			r.setName(l, r.keys.internName(w.Namespace, w.Name))
			l.Node = cmp.Or(l.Node, w.Node)
		}
	}
}

func (r *resolver) readUIDs() {
	for key, info := range r.keys.info {
		if info.kind != uidKey {
			continue
		}
		if l := r.withUID(info.text); key < len(r.Sightings) {
			l.first, l.Node = min(l.first, r.Sightings[key].First), cmp.Or(l.Node, r.Sightings[key].Node)
		}
	}
	// A name with its namespace is worth more than an earlier one without.
	for _, wantNamespace := range [...]bool{true, false} {
		for _, link := range r.Links {
			if r.keys.info[link.From].kind == uidKey && hasNamespace(r.keys.info[link.To].text) == wantNamespace {
				r.setName(r.byKey[link.From], link.To)
			}
		}
	}
	slices.SortFunc(r.lives, func(a, b *life) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.UID, b.UID)) })
}

func hasNamespace(name string) bool { return !strings.HasPrefix(name, "/") }

// findMirrors relies on a static pod's name being its own: another UID with that name is its mirror's.
func (r *resolver) findMirrors() {
	for _, l := range r.lives {
		if static := r.named[l.name]; static != nil && l.mirrorOf == nil && !l.isStatic() {
			l.mirrorOf = static.at(Place{l.first, l.Node})
		}
	}
}

// groupByName lists the pods of each name, and works out when the name passes from one to the next:
// at the last ADD before a pod is first seen. Their records overlap, so first and last times would not do.
func (r *resolver) groupByName(include func(*life) bool) {
	clear(r.named)
	for _, l := range r.lives {
		if l.name != 0 && include(l) {
			if r.named[l.name] == nil {
				r.named[l.name] = &namesakes{}
			}
			l.opened = l.first
			r.named[l.name].all = append(r.named[l.name].all, l)
		}
	}
	opened := map[*life]bool{}
	for _, add := range r.Adds {
		n := r.named[add.Name]
		if n == nil || len(n.all) == 1 {
			continue
		}
		at := r.Place(add.Record)
		next := sort.Search(len(n.all), func(i int) bool { return n.all[i].first >= at.Time })
		for _, l := range n.all[next:min(len(n.all), next+maxTokens)] {
			if l.isStatic() == add.FromFile && (l.Node == at.Node || l.Node == "" || at.Node == "") {
				if !opened[l] || at.Time > l.opened {
					l.opened, opened[l] = at.Time, true
				}
				break
			}
		}
	}
	for _, n := range r.named {
		n.arrange()
	}
}

func (n *namesakes) arrange() {
	if len(n.all) == 1 {
		return
	}
	slices.SortStableFunc(n.all, func(a, b *life) int { return cmp.Compare(a.opened, b.opened) })
	n.byNode = map[string][]*life{}
	for _, l := range n.all {
		if l.Node != "" {
			n.byNode[l.Node] = append(n.byNode[l.Node], l)
		}
	}
}

// at returns the pod that the name means at a place.
func (n *namesakes) at(p Place) *life {
	lives := n.byNode[p.Node]
	if lives == nil {
		lives = n.all
	}
	later := sort.Search(len(lives), func(i int) bool { return lives[i].opened > p.Time })
	return lives[max(later-1, 0)]
}

// addUnidentified gives a pod to each name that no UID goes with. A name with no namespace means
// the pods of that name where only one namespace has any.
func (r *resolver) addUnidentified() {
	byBareName := map[string][]*namesakes{}
	for _, wantNamespace := range [...]bool{true, false} {
		for i, info := range r.keys.info {
			if info.kind != nameKey || hasNamespace(info.text) != wantNamespace {
				continue
			}
			key, bare := Key(i), info.text[strings.IndexByte(info.text, '/'):]
			if r.named[key] == nil && !wantNamespace && len(byBareName[bare]) == 1 {
				r.named[key] = byBareName[bare][0]
			} else if r.named[key] == nil {
				l := &life{}
				if r.setName(l, key); i < len(r.Sightings) {
					l.Node = r.Sightings[i].Node
				}
				r.lives, r.named[key] = append(r.lives, l), &namesakes{all: []*life{l}}
			}
			byBareName[bare] = append(byBareName[bare], r.named[key])
		}
	}
}

func (r *resolver) readContainers() {
	for _, kind := range [...]keyKind{uidKey, nameKey, containerKey} {
		for _, link := range r.Links {
			if r.keys.info[link.From].kind != containerKey || r.keys.info[link.To].kind != kind || r.byKey[link.From] != nil {
				continue
			}
			if kind == nameKey {
				r.byKey[link.From] = r.named[link.To].at(r.Place(link.Record))
			} else if owner := r.byKey[link.To]; owner != nil {
				r.byKey[link.From] = owner
			}
		}
	}
}

func (r *resolver) number() {
	slices.SortStableFunc(r.lives, func(a, b *life) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	for _, l := range r.lives {
		if l.mirrorOf != nil {
			l.mirrorOf.Aliases = append(l.mirrorOf.Aliases, l.UID)
		}
	}
	for _, l := range r.lives {
		if l.mirrorOf == nil {
			r.Pods = append(r.Pods, l.Pod)
			l.id = ID(len(r.Pods))
		}
	}
	r.fixed = make([]ID, len(r.keys.info))
	for key, l := range r.byKey {
		r.fixed[key] = cmp.Or(l.mirrorOf, l).id
	}
	for key, n := range r.named {
		if len(n.all) == 1 {
			r.fixed[key] = n.all[0].id
			delete(r.named, key)
		} else {
			r.fixed[key] = reused
		}
	}
}

// Of returns the pod that a key means in a record. place is called only where a name has been reused.
func (d *Directory) Of(key Key, place func() Place) ID {
	if id := d.fixed[key]; id != reused {
		return id
	}
	return d.ofReused(key, place)
}

func (d *Directory) ofReused(key Key, place func() Place) ID { return d.named[key].at(place()).id }

// Mentioned returns the key that a mention is of, or 0 where it is of no pod or container.
func (d *Directory) Mentioned(m Mention) Key { return d.keys.byHash[m.hash()] }

// IsUID reports whether key is a UID.
func (d *Directory) IsUID(key Key) bool { return d.keys.info[key].kind == uidKey }
