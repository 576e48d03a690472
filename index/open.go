package index

import (
	"context"
	"fmt"
	"io"
	"time"

	"braid/index/internal/bundle"
	"braid/index/internal/parallel"
)

// Options are the choices of Open. The zero value suits most bundles.
type Options struct {
	Year             int            // for stamps without one; 0 takes it from the bundle
	Zone             *time.Location // for stamps without one; nil takes it from the bundle, else UTC
	Include, Exclude []string       // globs on a source's path
	SpoolDir         string         // "" is the user's cache folder
	Max              []string       // limits to change, each NAME=VALUE
	Stdin            io.Reader      // what the path "-" reads
	// Noise is what is:noise selects. It is called on first use, and its result is kept.
	Noise func(context.Context, *Index) (*Selection, error)
	// OnProgress and OnSnapshot are called while Open runs, and must not block.
	OnProgress func(Progress)
	OnSnapshot func(*Index) // a provisional index of what has been read so far

	pieceSize int // tests cut smaller pieces
}

// Progress is how far Open has come.
type Progress struct {
	Fraction float64 // 0 to 1; negative while the size of the input is not known
	Bytes    int64
	Records  int
}

// UsageError is a fault in what the user asked for (a time, a limit, a glob), not in the bundle.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

// LimitHelp describes the limits that Options.Max can change, a line each.
func LimitHelp() string { return bundle.LimitHelp() }

const (
	// tick is how often Open reports progress, and the earliest that it publishes a snapshot.
	tick = 10 * time.Millisecond
	// A snapshot copies the table, so each waits for snapshotGrowth times the records of the last, or
	// for snapshotPatience where input trickles in. They stop at largestSnapshot to bound their memory.
	snapshotGrowth   = 8
	snapshotPatience = time.Second
	largestSnapshot  = 500_000

	earliestYear, latestYear = 1970, 2200
)

// Open reads files, folders, archives and "-". It fails when a path is missing or no log is found.
// If it fails after it has published a snapshot, that snapshot stays usable, and the caller closes it.
func Open(ctx context.Context, paths []string, opts Options) (*Index, error) {
	l, err := newLoad(opts)
	if err != nil {
		return nil, &UsageError{err}
	}
	ix, err := l.run(ctx, paths)
	if err != nil && l.published == 0 {
		l.bundle.Close()
	}
	return ix, err
}

func newLoad(opts Options) (*load, error) {
	if opts.Year != 0 && (opts.Year < earliestYear || opts.Year > latestYear) {
		return nil, fmt.Errorf("the year must be from %d to %d, not %d", earliestYear, latestYear, opts.Year)
	}
	limits, err := bundle.ParseLimits(opts.Max)
	if err != nil {
		return nil, err
	}
	b, err := bundle.New(bundle.Options{
		Include: opts.Include, Exclude: opts.Exclude, SpoolDir: opts.SpoolDir, Limits: limits, Stdin: opts.Stdin,
	})
	if err != nil {
		return nil, err
	}
	return startLoad(b, limits, opts), nil
}

func (l *load) run(ctx context.Context, paths []string) (*Index, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(ctx, l.jobs.abandon)()

	workers := parallel.Group{OnPanic: func() { stop(nil) }}
	workers.Go(func() {
		defer l.jobs.done()
		if err := l.bundle.Walk(ctx, paths, l.addSource); err != nil {
			stop(err)
		}
	})
	for range parallel.Workers() {
		workers.Go(func() { l.work(stop) })
	}
	l.watch(ctx)
	workers.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	ix, err := l.settle(ctx, l.loaded, false)
	if err == nil && ix.Len() == 0 {
		return nil, ix.ledger.whyEmpty(paths)
	}
	return ix, err
}

// watch reports progress and publishes snapshots until the last piece is in.
func (l *load) watch(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var publishedAt time.Time
	for {
		select {
		case <-l.jobs.finished:
			return
		case <-ticker.C:
		}
		progress := l.progress()
		if l.opts.OnProgress != nil {
			l.opts.OnProgress(progress)
		}
		due := progress.Records >= l.published*snapshotGrowth || time.Since(publishedAt) > snapshotPatience
		wanted := l.published == 0 || progress.Records <= largestSnapshot
		if l.opts.OnSnapshot == nil || progress.Records == l.published || !due || !wanted {
			continue
		}
		if ix, err := l.snapshot(ctx); err == nil {
			l.published, publishedAt = ix.size, time.Now()
			l.opts.OnSnapshot(ix)
		}
	}
}
