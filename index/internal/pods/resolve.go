package pods

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"braid/index/internal/parallel"
	"braid/model"
)

// life is one pod while the evidence is weighed.
type life struct {
	model.Pod
	name     Key
	first    int64 // when it was first seen
	opened   int64 // from when its name means it
	added    bool  // an ADD says so
	mirrorOf *life
	id       ID
}

func (l *life) isStatic() bool { return len(l.UID) == staticLength }

type resolver struct {
	Evidence
	*Directory
	lives []*life
	byKey []*life // of UIDs and container IDs
}

// Resolve weighs the evidence. The result does not depend on the order in which keys were numbered.
func Resolve(e Evidence) *Directory {
	r := resolver{Evidence: e, Directory: &Directory{keys: e.Keys}}
	r.readObjects()
	r.readWriters()
	r.makeRoom()
	r.named = make([]*namesakes, len(r.byKey))
	r.readUIDs()
	r.groupByName(func(l *life) bool { return l.isStatic() })
	r.findMirrors()
	r.groupByName(func(l *life) bool { return l.mirrorOf == nil })
	r.addUnidentified()
	r.readContainers()
	r.number()
	return r.Directory
}

// makeRoom extends byKey to the keys that objects and writers have added.
func (r *resolver) makeRoom() {
	r.byKey = append(r.byKey, make([]*life, len(r.keys.info)-len(r.byKey))...)
}

func (r *resolver) withUID(uid string) *life {
	key := r.keys.internText(uidKey, uid)
	r.makeRoom()
	return r.withKey(key)
}

func (r *resolver) withKey(key Key) *life {
	if r.byKey[key] == nil {
		r.byKey[key] = &life{Pod: model.Pod{UID: r.keys.info[key].text}, first: math.MaxInt64}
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
				key := r.keys.internText(containerKey, c.ID)
				r.makeRoom()
				r.byKey[key] = l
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
		if l := r.withKey(Key(key)); key < len(r.Debuts) {
			l.first, l.Node = min(l.first, r.Debuts[key].First), cmp.Or(l.Node, r.Debuts[key].Node)
		}
	}
	// A name with its namespace is worth more than an earlier one without.
	var bare []Link
	for _, link := range r.Links {
		if l := r.byKey[link.From]; l == nil || l.name != 0 || r.keys.info[link.From].kind != uidKey {
			continue
		} else if hasNamespace(r.keys.info[link.To].text) {
			r.setName(l, link.To)
		} else {
			bare = append(bare, link)
		}
	}
	for _, link := range bare {
		r.setName(r.byKey[link.From], link.To)
	}
	slices.SortFunc(r.lives, func(a, b *life) int {
		if a.first != b.first {
			return cmp.Compare(a.first, b.first)
		}
		return strings.Compare(a.UID, b.UID)
	})
}

func hasNamespace(name string) bool { return !strings.HasPrefix(name, "/") }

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
				if r.setName(l, key); i < len(r.Debuts) {
					l.Node = r.Debuts[i].Node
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
			if r.byKey[link.From] != nil || r.keys.info[link.To].kind != kind { // every UID has its life by now
				continue
			}
			if kind == nameKey {
				r.byKey[link.From] = r.named[link.To].at(r.MomentOf(link.Record))
			} else if owner := r.byKey[link.To]; owner != nil {
				r.byKey[link.From] = owner
			}
		}
	}
}

// sortByName orders the lives by namespace and name, and otherwise leaves them as they are.
// It sorts each namespace by itself, on every core, with the names at hand rather than behind a pointer.
func (r *resolver) sortByName() {
	type entry struct {
		name  string
		place int
	}
	byNamespace := map[string][]entry{}
	for place, l := range r.lives {
		byNamespace[l.Namespace] = append(byNamespace[l.Namespace], entry{l.Name, place})
	}
	namespaces := slices.Sorted(maps.Keys(byNamespace))
	parallel.Each(context.Background(), len(namespaces), func(_, n int) {
		slices.SortFunc(byNamespace[namespaces[n]], func(a, b entry) int { return cmp.Or(strings.Compare(a.name, b.name), a.place-b.place) })
	})
	sorted := make([]*life, 0, len(r.lives))
	for _, namespace := range namespaces {
		for _, e := range byNamespace[namespace] {
			sorted = append(sorted, r.lives[e.place])
		}
	}
	r.lives = sorted
}

func (r *resolver) number() {
	r.sortByName()
	r.Pods = make([]model.Pod, 0, len(r.lives))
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
		switch n := r.named[key]; {
		case l != nil:
			r.fixed[key] = cmp.Or(l.mirrorOf, l).id
		case n != nil && len(n.all) == 1:
			r.fixed[key] = n.all[0].id
		case n != nil:
			r.fixed[key] = reused
		}
	}
}
