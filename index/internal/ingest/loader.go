package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/format/envelope"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
	"braid/index/internal/pods"
)

// defaultPieceSize keeps the cost of finding a cut near one percent, and a first snapshot milliseconds away.
const defaultPieceSize = 4 << 20

// Options are the choices of a Loader.
type Options struct {
	RecordLength int64                              // longer records are refused
	FormatOf     func(path string) *envelope.Custom // the team's format that a file is in, or nil; may be nil
	PieceSize    int                                // 0 but in tests
}

// Walk calls emit for each source of a bundle, in order of ID.
type Walk func(ctx context.Context, emit func(*bundle.Source)) error

// Loader parses one bundle. Progress and Parsed may be called while it runs.
type Loader struct {
	opts    Options
	jobs    *queue
	origins originTable

	filling sync.RWMutex // shared by workers that write their rows; Parsed waits for them

	mu       sync.Mutex
	parsed   Parsed
	progress Progress
	growth   growth
	finished bool
}

// Progress is how far a Loader has come.
type Progress struct {
	FoundBytes, ParsedBytes int64
	Records                 int
}

// NewLoader returns a loader that has not started.
func NewLoader(opts Options) *Loader {
	return &Loader{opts: opts, jobs: newQueue(), origins: originTable{ids: map[uint64]uint32{}}, parsed: Parsed{Keys: pods.NewKeys()}}
}

// Run parses what walk finds. It calls meanwhile, which must return once done is closed.
func (l *Loader) Run(ctx context.Context, walk Walk, meanwhile func(done <-chan struct{})) error {
	workers, working := parallel.NewGroup(ctx)
	context.AfterFunc(working, l.jobs.abandon)
	workers.Go(func() error {
		defer l.jobs.done()
		return walk(working, l.addSource)
	})
	for range parallel.Workers() {
		workers.Go(l.work)
	}
	meanwhile(l.jobs.finished)
	err := workers.Wait()
	err = cmp.Or(context.Cause(ctx), err)
	if err == nil && l.wasMisled() {
		return l.Run(ctx, l.restart(), meanwhile)
	}
	l.finished = true
	return err
}

// Progress returns the counts so far.
func (l *Loader) Progress() Progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.progress
}

// Parsed returns the pieces that are finished. It copies no column, and the workers go on at once.
func (l *Loader) Parsed() *Parsed {
	l.filling.Lock()
	defer l.filling.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	p := l.parsed
	p.Columns, p.Sources, p.Origins = p.prefix(), slices.Clone(p.Sources), l.origins.all()
	if !l.finished {
		p.Keys = p.Keys.Clone()
	}
	return &p
}

func (l *Loader) work() error {
	w := newWorker(l)
	for j, ok := l.jobs.take(); ok; j, ok = l.jobs.take() {
		w.piece = nil
		fault := mmap.Guard(func() { l.parse(w, j) })
		if fault != nil {
			l.noteDamage(j.source, fault.Error())
			w = newWorker(l) // it was stopped in the middle of a record
		} else if err := l.commit(w); err != nil {
			return err
		}
		l.jobs.done()
		runtime.Gosched() // every core is busy, and the screen should not have to wait to be scheduled
	}
	return nil
}

// parse cuts the next piece from a source into w, and leaves the rest for any worker that is free.
func (l *Loader) parse(w *worker, j job) {
	s := j.source
	if s.Growing {
		l.parseGrowing(w, j)
		return
	}
	if j.from.Offset == 0 {
		j.dialect = l.readProfile(s).Dialect
	}
	if s.Kind == bundle.Events {
		w.readEvents(s)
		return
	}
	data, covered := uncovered(s, j.from.Offset)
	if covered {
		l.passOver(w, j, len(data))
		return
	}
	to := format.Cut(data, j.from, cmp.Or(l.opts.PieceSize, defaultPieceSize), j.dialect)
	l.parseUpTo(w, j, to)
}

func (l *Loader) parseUpTo(w *worker, j job, to format.Position) {
	s := j.source
	if to.Offset < len(s.Data) {
		l.jobs.put(job{s, to, j.dialect})
	}
	mmap.Populate(s.Data[j.from.Offset:to.Offset])
	w.readLines(j, to)
}

func (l *Loader) readProfile(s *bundle.Source) Profile {
	hints := format.Hints{Path: s.Path, NodePrefixed: s.Kind == bundle.PrefixedLines}
	if l.opts.FormatOf != nil && s.Kind.IsLog() {
		hints.Custom = l.opts.FormatOf(s.Path)
	}
	dialect := format.DialectOf(s.Data, hints)
	named := s.Data
	if s.Whole != nil {
		named = s.Whole
	}
	profile := Profile{Content: contentHash(named), Dialect: dialect, Format: "kubernetes objects"}
	if s.Kind.IsLog() {
		profile.Journal, profile.Format = format.JournalClockOf(s.Data, dialect), format.Describe(s.Data, dialect)
	}
	if version := format.NewerVersion(s.Data); version != "" {
		l.noteDamage(s, "it is a slice in format "+version+", which needs a newer braid; its lines are read as plain JSON")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.parsed.Sources[s.ID].Profile = profile
	return profile
}

// contentHash is in users' saved marks, so it must never change.
func contentHash(data []byte) uint64 {
	const sampled = 1024
	var sample [8 + sampled]byte
	binary.BigEndian.PutUint64(sample[:], uint64(len(data)))
	n := copy(sample[8:], data)
	sum := sha256.Sum256(sample[:8+n])
	return binary.BigEndian.Uint64(sum[:])
}

// commit gives the worker's piece, if it has made one, its ids, and writes its rows to the columns.
func (l *Loader) commit(w *worker) error {
	if w.piece == nil {
		return nil
	}
	p, notes := w.piece, w.scanner.TakeNotes()
	l.filling.RLock()
	defer l.filling.RUnlock()
	l.mu.Lock()
	p.FirstID, p.Count = l.parsed.Len, len(w.rows)
	l.parsed.grow(p.EndID())
	l.parsed.Pieces, l.parsed.Notes = append(l.parsed.Pieces, p), append(l.parsed.Notes, notes)
	l.progress.ParsedBytes += int64(p.End - p.Start)
	l.progress.Records = p.EndID()
	columns := l.parsed.Columns // reaches the piece's ids, however other workers grow the table
	l.mu.Unlock()
	if p.EndID() > math.MaxInt32 {
		return errors.New("the bundle has more than 2,147,483,647 records, which is the most that braid can index")
	}
	columns.fill(p, w.rows)
	return nil
}

func (l *Loader) noteDamage(s *bundle.Source, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.parsed.Sources[s.ID].Damage = reason
}
