package bundle

import (
	"cmp"
	"path"
	"sync"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
	"braid/index/internal/objects/cluster"
	"braid/model"
)

// inventory is what a walk has found so far.
type inventory struct {
	mu sync.Mutex
	inventoryLists
	growing     *fileResult      // the file whose start has been emitted, until its result comes
	productive  map[*root]bool   // true once this PATH has given a source, an object or a warning, or a file of it was empty or excluded
	objectFiles map[int]entry    // by their number among the files
	refusals    map[*root]string // why a PATH that is one file was skipped
}

// inventoryLists are only ever appended to, so a copy stays true without the lock.
type inventoryLists struct {
	files    []model.Source
	warnings []string
	origins  []*origin // by Source.ID
	pods     []foundPod
	nodes    []objects.Node
	objects  []cluster.File
	metadata []foundMetadata
	links    []foundLink

	passingFault bool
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
	pathInfo layout.PathInfo
	kind     Kind
	host     string
}

type foundPod struct {
	objects.Pod
	file location
}

type foundMetadata struct {
	metadata
	folder location
}

// foundLink is a symbolic link whose name says which pod its target is the log of.
type foundLink struct {
	pathInfo layout.PathInfo
	target   location
}

// record adds a file's result to the inventory, and gives its sources.
func (l *inventory) record(f *fileResult) []*Source {
	if f.unlisted {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if f.growing {
		return l.recordGrowing(f)
	}
	l.growing, l.passingFault = nil, l.passingFault || f.systemFault
	sources := make([]*Source, len(f.parts))
	for i, p := range f.parts {
		source := p.Source
		source.ID, source.File, source.Path = len(l.origins), len(l.files), f.Path
		source.Data = source.Data[:len(source.Data):len(source.Data)]
		sources[i] = &source
		o := &origin{f.entry, f.pathInfo, p.Kind, f.host}
		if p.writer != nil {
			o.pathInfo = *p.writer
		}
		l.origins = append(l.origins, o)
	}
	l.files = append(l.files, f.Source)
	if !f.unusable() {
		l.productive[f.root] = true
	} else if f.isRoot {
		l.refusals[f.root] = f.Reason
	}
	if f.Status == model.SourceDamaged {
		l.warnings = append(l.warnings, f.Path+": "+f.Reason)
	}
	for _, pod := range f.objects.Pods {
		l.pods = append(l.pods, foundPod{pod, f.location()})
	}
	l.nodes = append(l.nodes, f.objects.Nodes...)
	if o := f.objects; o.Items != nil || o.Lists != nil || o.Events != nil || o.Etcd != nil || o.Version != "" {
		o.Number, o.Path, o.Modified, o.Pods, o.Nodes = len(l.files)-1, f.Path, f.modified, nil, nil
		l.objects, l.objectFiles[o.Number] = append(l.objects, o), f.entry
	}
	if f.metadata != (metadata{}) {
		l.metadata = append(l.metadata, foundMetadata{f.metadata, f.location().above(f.pathInfo.Height)})
	}
	if f.linksTo != "" && f.pathInfo.Pod != "" {
		l.links = append(l.links, foundLink{f.pathInfo, location{f.root.number, f.linksTo}})
	}
	return sources
}

// warnOfUnusedRoots names each PATH that added nothing, which the user would otherwise take for read.
func (l *inventory) warnOfUnusedRoots(roots []*root) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range roots {
		if !l.productive[r] {
			l.warnings = append(l.warnings, r.label+" adds nothing: "+cmp.Or(l.refusals[r], "it holds no logs"))
		}
	}
}

func (l *inventory) snapshot() inventoryLists {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.withGrowing(l.growing)
}
