package bundle

import (
	"cmp"
	"path"
	"sync"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
	"braid/model"
)

// ledger is what a walk has found so far.
type ledger struct {
	mu sync.Mutex
	accounts
	fruitful map[*root]bool   // it gave something, or a warning already, or had nothing to give
	refusals map[*root]string // why a PATH that is one file was skipped
}

// accounts are only ever appended to, so a copy stays true without the lock.
type accounts struct {
	files    []model.Source
	warnings []string
	origins  []*origin // by Source.ID
	pods     []foundPod
	nodes    []objects.Node
	notes    []foundNote
	links    []foundLink
}

// location is a path within one PATH. Its top folder is ".".
type location struct {
	bundle int
	inner  string
}

func (e *entry) location() location { return location{e.root.number, e.inner} }

func (l location) parent() location { return location{l.bundle, path.Dir(l.inner)} }

// above stops at the top folder.
func (l location) above(levels int) location {
	for range levels {
		l = l.parent()
	}
	return l
}

// origin is where a source came from.
type origin struct {
	entry
	place layout.Place
	kind  Kind
	host  string
}

type foundPod struct {
	objects.Pod
	file location
}

type foundNote struct {
	note
	folder location
}

// foundLink is a symbolic link whose name says which pod its target is the log of.
type foundLink struct {
	place  layout.Place
	target location
}

// record enters a finding, and gives its sources.
func (l *ledger) record(f *finding) []*Source {
	if f.unlisted {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	sources := make([]*Source, len(f.parts))
	for i, p := range f.parts {
		source := p.Source
		source.ID, source.File, source.Path = len(l.origins), len(l.files), f.Path
		source.Data = source.Data[:len(source.Data):len(source.Data)]
		sources[i] = &source
		o := &origin{f.entry, f.place, p.Kind, f.host}
		if p.pod != "" {
			o.place = layout.Place{Namespace: p.namespace, Pod: p.pod, Container: p.container, FromAnyNode: true}
		}
		l.origins = append(l.origins, o)
	}
	l.files = append(l.files, f.Source)
	if !f.barren() {
		l.fruitful[f.root] = true
	} else if f.isRoot {
		l.refusals[f.root] = f.Reason
	}
	if f.Status == model.SourceDamaged {
		l.warnings = append(l.warnings, f.Path+": "+f.Reason)
	}
	for _, pod := range f.pods {
		l.pods = append(l.pods, foundPod{pod, f.location()})
	}
	l.nodes = append(l.nodes, f.nodes...)
	if f.note != (note{}) {
		l.notes = append(l.notes, foundNote{f.note, f.location().above(f.place.Height)})
	}
	if f.linksTo != "" && f.place.Pod != "" {
		l.links = append(l.links, foundLink{f.place, location{f.root.number, f.linksTo}})
	}
	return sources
}

// warnOfBarren names each PATH that added nothing, which the user would otherwise take for read.
func (l *ledger) warnOfBarren(roots []*root) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range roots {
		if !l.fruitful[r] {
			l.warnings = append(l.warnings, r.label+" adds nothing: "+cmp.Or(l.refusals[r], "it holds no logs"))
		}
	}
}

func (l *ledger) snapshot() accounts {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.accounts
}
