package index

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/mmap"
	"braid/index/internal/pods"
)

// defaultPieceSize keeps the cost of finding a cut near one percent, and a first snapshot milliseconds away.
const defaultPieceSize = 4 << 20

// load is one run of Open.
type load struct {
	opts      Options
	limits    bundle.Limits
	bundle    *bundle.Bundle
	jobs      *queue
	origins   originTable
	keys      *pods.Keys
	published int // records in the last snapshot

	filling sync.RWMutex // shared by workers that write their rows; a snapshot waits for them
	mu      sync.Mutex
	loaded
	foundBytes, parsedBytes int64
}

// loaded is what the workers have finished.
type loaded struct {
	table
	pieces   []*piece
	sources  []*bundle.Source // by ID
	profiles map[int]profile  // by source ID
	damage   map[int]string   // by source ID
}

func startLoad(b *bundle.Bundle, limits bundle.Limits, opts Options) *load {
	l := &load{opts: opts, limits: limits, bundle: b, jobs: newQueue(), keys: pods.NewKeys()}
	l.origins.ids, l.profiles, l.damage = map[uint64]uint32{}, map[int]profile{}, map[int]string{}
	return l
}

func (l *load) addSource(s *bundle.Source) {
	l.mu.Lock()
	l.sources = append(l.sources, s)
	l.foundBytes += int64(len(s.Data))
	l.mu.Unlock()
	l.jobs.put(job{source: s})
}

func (l *load) work(fail func(error)) {
	w := newWorker(l)
	for j, ok := l.jobs.take(); ok; j, ok = l.jobs.take() {
		var p *piece
		if err := mmap.Guard(func() { p = l.parse(w, j) }); err != nil {
			l.noteDamage(j.source, err.Error())
			w = newWorker(l) // it was stopped in the middle of a record
		} else if err := l.commit(p, w.rows); err != nil {
			fail(err)
		}
		l.jobs.done()
		runtime.Gosched() // every core is busy, and the screen should not have to wait to be scheduled
	}
}

// parse cuts the next piece from a source, and leaves the rest for any worker that is free.
func (l *load) parse(w *worker, j job) *piece {
	s := j.source
	if j.from.Offset == 0 {
		j.dialect = format.DialectOf(s.Data, s.Kind == bundle.PrefixedLines)
		first := profile{contentHash(s.Data), j.dialect, format.JournalClockOf(s.Data, j.dialect)}
		l.mu.Lock()
		l.profiles[s.ID] = first
		l.mu.Unlock()
		if version := format.NewerVersion(s.Data); version != "" {
			l.noteDamage(s, "it is a slice in format "+version+", which needs a newer braid; its lines are read as plain JSON")
		}
	}
	if s.Kind == bundle.Events {
		return w.readEvents(s)
	}
	to := format.Cut(s.Data, j.from, cmp.Or(l.opts.pieceSize, defaultPieceSize), j.dialect)
	if to.Offset < len(s.Data) {
		l.jobs.put(job{s, to, j.dialect})
	}
	mmap.Populate(s.Data[j.from.Offset:to.Offset])
	return w.readLines(j, to)
}

func (l *load) commit(p *piece, rows []row) error {
	l.filling.RLock()
	defer l.filling.RUnlock()
	l.mu.Lock()
	reserved := l.reserve(p, len(rows))
	l.pieces = append(l.pieces, p)
	l.parsedBytes += int64(p.End - p.Start)
	l.mu.Unlock()
	if reserved.size > math.MaxInt32 {
		return errors.New("the bundle has more than 2,147,483,647 records, which is the most that braid can index")
	}
	reserved.fill(p, rows)
	return nil
}

func (l *load) noteDamage(s *bundle.Source, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.damage[s.ID] = reason
}

func (l *load) progress() Progress {
	fraction := l.bundle.Progress()
	l.mu.Lock()
	defer l.mu.Unlock()
	if fraction > 0 {
		fraction *= float64(l.parsedBytes) / float64(max(l.foundBytes, 1))
	}
	return Progress{Fraction: fraction, Bytes: l.parsedBytes, Records: l.size}
}

// snapshot settles a copy of what is finished so far. The workers wait meanwhile, which gives it their cores.
func (l *load) snapshot(ctx context.Context) (*Index, error) {
	l.filling.Lock()
	defer l.filling.Unlock()
	l.mu.Lock()
	finished := loaded{l.clone(), slices.Clone(l.pieces), slices.Clone(l.sources), maps.Clone(l.profiles), maps.Clone(l.damage)}
	l.mu.Unlock()
	return l.settle(ctx, finished, true)
}
