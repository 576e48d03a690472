package pods

import (
	"cmp"
	"math"
	"slices"

	"braid/index/internal/objects"
	"braid/model"
)

// ID is a pod's index in Directory.Pods, plus 1. 0 is none.
type ID uint32

// reused stands in for the ID of a name that more than one pod has had.
const reused ID = math.MaxUint32

// Moment is when a record was written, and on which node if one of the node's own services wrote it.
type Moment struct {
	Time int64
	Node string
}

// Debut is when and where the records first speak of a key.
type Debut struct {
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
	Keys     *Keys // not in use elsewhere
	Objects  []objects.Pod
	Writers  []Writer
	Debuts   []Debut // by Key
	Links    []Link  // in the order of the bundle's text
	Adds     []Add
	MomentOf func(record uint32) Moment
}

// Directory says which pod each key means. It does not change, so it is safe for concurrent use.
type Directory struct {
	Pods []model.Pod // by namespace, name and the time of their start

	keys  *Keys
	fixed []ID         // by Key
	named []*namesakes // by Key
}

// Of returns the pod that a key means in a record. moment is called only where a name has been reused.
func (d *Directory) Of(key Key, moment func() Moment) ID {
	if id := d.fixed[key]; id != reused {
		return id
	}
	return d.ofReused(key, moment)
}

func (d *Directory) ofReused(key Key, moment func() Moment) ID { return d.named[key].at(moment()).id }

// KnownMention is a mention of a key that the bundle explains.
type KnownMention struct {
	Record uint32
	Key    Key
}

// Known returns the mentions that are of a pod or a container. Each lookup misses the cache,
// so it reads the first slots in a loop with no branch, where the misses overlap.
func (d *Directory) Known(mentions []Mention) []KnownMention {
	table := d.keys.byHash
	known := make([]KnownMention, len(mentions))
	for i, m := range mentions {
		known[i] = KnownMention{m.Record, table[m.hash()&uint64(len(table)-1)].key}
	}
	for i, m := range mentions {
		if known[i].Key != 0 {
			known[i].Key = table.slot(m.hash()).key
		}
	}
	return slices.DeleteFunc(known, func(m KnownMention) bool { return m.Key == 0 })
}

// IsUID reports whether key is a UID.
func (d *Directory) IsUID(key Key) bool { return d.keys.info[key].kind == uidKey }
