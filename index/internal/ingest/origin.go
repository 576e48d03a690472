package ingest

import (
	"strings"
	"sync"

	"braid/index/internal/scan"
	"braid/model"
)

// Origin is the names that a record gives itself. One column of origins stands for source, kind,
// node, component, subsystem and container, since few of their combinations occur.
type Origin struct {
	SourceID                   int
	OffsetHigh                 uint32
	Kind                       model.Kind
	Unscheduled                bool // it is an event about a pod that had no node yet
	Exported                   bool // it is a line of a JSONL slice
	Node, Component, Subsystem string
	Namespace, Container       string
	Pod, UID                   string // of the pod that wrote it, where the line itself says
	Path                       string // an exported record keeps that of its first source
}

// Start is where a record of o starts in its source's data, given its value in the offset column.
func (o *Origin) Start(low uint32) int { return int(o.OffsetHigh)<<32 | int(low) }

// originTable numbers origins. It is safe for concurrent use.
type originTable struct {
	mu      sync.Mutex
	origins []*Origin
	ids     map[uint64]uint32 // by hash, as an origin is over a hundred bytes
}

// intern copies the names of an origin that is new, so they may point into a buffer.
func (t *originTable) intern(o Origin) uint32 {
	names := [...]*string{&o.Node, &o.Component, &o.Subsystem, &o.Namespace, &o.Container, &o.Pod, &o.UID, &o.Path}
	hash := scan.Mix(uint64(o.SourceID), uint64(o.OffsetHigh)<<8|uint64(o.Kind))
	if o.Unscheduled {
		hash = scan.Mix(hash, 1)
	}
	for _, name := range names {
		hash = scan.Hash(hash, scan.BytesOf(*name))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	id, ok := t.ids[hash]
	if !ok {
		for _, name := range names {
			*name = strings.Clone(*name)
		}
		id, t.origins = uint32(len(t.origins)), append(t.origins, new(o))
		t.ids[hash] = id
	}
	return id
}

func (t *originTable) all() []*Origin {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.origins
}
