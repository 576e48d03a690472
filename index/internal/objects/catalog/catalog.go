// Package catalog holds every object of a bundle once, by kind, namespace and name.
//
// An entry is what names an object, and a slice of the file that holds it. The rest is decoded when someone asks.
package catalog

import (
	"sort"
	"sync"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/kinds"
)

// Ref names an owner.
type Ref = objects.Ref

// Object is an entry of the catalogue.
type Object struct {
	objects.Item
	File    int              // its number among the bundle's files
	Source  string           // that file's path
	Partial bool             // it comes from kubectl's text, so a field that it lacks may only not have been printed
	Row     *objects.Printed // its row in kubectl get, if it is partial and has one
	Health  Health
}

// Health is how an object was when it was collected.
type Health struct {
	Judged          bool // false where it has nothing to judge by
	Unhealthy       bool
	Status          string // in a word, as kubectl's STATUS column has it
	Reason, Message string // why it is unhealthy; or why a pod that is not, is not ready yet
	Wordless        bool   // Message is braid's, since the object has no words for it
	Since           time.Time

	Phase string // of a pod
	Ready bool   // of a pod or a node
}

// FullName is "namespace/name", or the name alone.
func (o *Object) FullName() string {
	if o.Namespace == "" {
		return o.Name
	}
	return o.Namespace + "/" + o.Name
}

// File is what one file of the bundle says of the cluster.
type File struct {
	objects.Found
	Number int
	Path   string
	Events []objects.Text // lists of events. They are on the timeline already, and are catalogued only on demand
}

// Catalog is safe for concurrent use once its objects have been judged.
type Catalog struct {
	// Loose is the events that stand in no plain list of events: among other objects, in flow style or in kubectl's text.
	Loose []*Object

	all    []*Object // by kind, namespace and name
	listed map[objects.List]bool
	lists  []File // those that have lists of events, and nothing else of them

	indexes `cache:"-"`
}

// indexes are worked out on first use.
type indexes struct {
	byUID  func() map[string]*Object
	owned  func() map[*Object][]*Object
	events func() []*Object
	about  func() map[subject][]objects.Event
	labels sync.Map // of func() labelIndex, by namespace
}

// New catalogues the objects of the files.
func New(files []File) *Catalog {
	c := &Catalog{listed: map[objects.List]bool{}}
	var found []*Object
	for i := range files {
		for _, o := range files[i].entries() {
			if o.Kind == "Event" {
				c.Loose = append(c.Loose, o)
			} else {
				found = append(found, o)
			}
		}
		if f := &files[i]; f.Events != nil {
			c.lists = append(c.lists, File{Number: f.Number, Path: f.Path, Events: f.Events})
		}
		for _, list := range files[i].Lists {
			if list.Everywhere {
				list.Namespace = ""
			}
			c.listed[list] = true
		}
	}
	c.all = distinct(found)
	c.Prepare()
	return c
}

// Prepare readies a catalogue that has been read back from the cache.
func (c *Catalog) Prepare() {
	c.byUID, c.owned = sync.OnceValue(c.indexUIDs), sync.OnceValue(c.indexOwned)
	c.events = sync.OnceValue(func() []*Object { return readEvents(c.lists, c.Loose) })
	c.about = sync.OnceValue(func() map[subject][]objects.Event { return indexWarnings(c.lists, c.Loose) })
}

func (f *File) entries() []*Object {
	entries, all := make([]Object, len(f.Items)), make([]*Object, len(f.Items))
	for i, item := range f.Items {
		entries[i] = Object{Item: item, File: f.Number, Source: f.Path, Partial: item.Printed != nil}
		if entries[i].Partial && item.Printed.Row {
			entries[i].Row = item.Printed
		}
		all[i] = &entries[i]
	}
	return all
}

// All is every object but the events, by kind, namespace and name. The caller must not change it.
func (c *Catalog) All() []*Object { return c.all }

// OfKind is the objects of a kind, by namespace and name. The caller must not change it.
func (c *Catalog) OfKind(kind string) []*Object {
	if kind == "Event" {
		return c.events()
	}
	return narrow(c.all, kind, func(o *Object) string { return o.Kind })
}

// In is the objects of a kind in one namespace, by name.
func (c *Catalog) In(kind, namespace string) []*Object {
	return narrow(c.OfKind(kind), namespace, func(o *Object) string { return o.Namespace })
}

// Find gives an object, or nil. The namespace is ignored for a built-in kind that has none.
func (c *Catalog) Find(kind, namespace, name string) *Object {
	named := narrow(c.In(kind, scope(kind, namespace)), name, func(o *Object) string { return o.Name })
	if len(named) == 0 {
		return nil
	}
	return named[0]
}

func scope(kind, namespace string) string {
	if builtIn, found := kinds.Lookup(kind); found && !builtIn.Namespaced {
		return ""
	}
	return namespace
}

// narrow gives the part of a list, which is sorted by key, that has one key.
func narrow(list []*Object, want string, key func(*Object) string) []*Object {
	from := sort.Search(len(list), func(i int) bool { return key(list[i]) >= want })
	to := sort.Search(len(list), func(i int) bool { return key(list[i]) > want })
	return list[from:to:to]
}

// ByUID gives an object, or nil. A static pod has two UIDs.
func (c *Catalog) ByUID(uid string) *Object { return c.byUID()[uid] }

func (c *Catalog) indexUIDs() map[string]*Object {
	byUID := make(map[string]*Object, len(c.all))
	for _, o := range c.all {
		byUID[o.UID], byUID[o.Alias] = o, o
	}
	delete(byUID, "")
	return byUID
}

// Collected reports whether all objects of a kind in a namespace were listed, so that one which Find lacks did not exist.
func (c *Catalog) Collected(kind, namespace string) bool {
	return c.listed[objects.List{Kind: kind, Everywhere: true}] || c.listed[objects.List{Kind: kind, Namespace: scope(kind, namespace)}]
}

// Missing reports whether the bundle shows that an object did not exist.
func (c *Catalog) Missing(kind, namespace, name string) bool {
	return name != "" && c.Collected(kind, namespace) && c.Find(kind, namespace, name) == nil
}

// Lists reports whether a kind was listed anywhere, be it with no result.
func (c *Catalog) Lists(kind string) bool {
	for list := range c.listed {
		if list.Kind == kind {
			return true
		}
	}
	return false
}
