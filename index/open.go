package index

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"braid/index/internal/bundle"
	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/lazy"
	"braid/index/internal/resolve"
)

// Options are the choices of Open. The zero value suits most bundles.
type Options struct {
	Year             int            // in which the logs end, for stamps without one; 0 takes it from the bundle
	Zone             *time.Location // for stamps without one; nil takes it from the bundle, else UTC
	Include, Exclude []string       // globs on a source's path
	Formats          []Format       // a team's own; a file is in the first whose glob matches it
	SpoolDir         string         // "" is the user's cache folder
	Max              []string       // limits to change, each NAME=VALUE
	Stdin            io.Reader      // what the path "-" reads
	// Cache keeps what was read in the user's cache folder, and takes it from there while no file has changed.
	Cache bool
	// Shifts correct the clocks of nodes. Provisional snapshots do not have them.
	Shifts []Shift
	// Noise is what is:noise selects. It is called on first use, and its result is kept.
	// Without it, is:noise is a *UsageError.
	Noise func(context.Context, *Index) (*Selection, error)
	// Finding is what finding:ID selects, or nil if the ID names none. Without it, finding: is a *UsageError.
	Finding func(ctx context.Context, ix *Index, id string) (*Selection, error)
	// OnProgress and OnSnapshot are called while Open runs, and must not block.
	OnProgress func(Progress)
	OnSnapshot func(*Index) // a provisional index of what has been read so far

	pieceSize int // tests cut smaller pieces
}

// Open reads files, folders, archives and "-". It fails when a path is missing or neither a log nor an object is found.
// If it fails after it has published a snapshot, that snapshot stays usable, and the caller closes it.
func Open(ctx context.Context, paths []string, opts Options) (*Index, error) {
	o, err := newOpening(opts)
	if err != nil {
		return nil, &UsageError{Err: err}
	}
	ix, err := o.run(ctx, paths)
	if err == nil && len(opts.Shifts) > 0 {
		ix, err = ix.Shifted(ctx, opts.Shifts)
	}
	if err != nil && o.published.records == 0 {
		o.mappings.Close()
	}
	return ix, err
}

// opening is one run of Open.
type opening struct {
	opts      Options
	bundle    *bundle.Bundle
	mappings  *columns.Mappings
	loader    *ingest.Loader
	limits    bundle.Limits
	published snapshot
}

func newOpening(opts Options) (*opening, error) {
	const earliestYear, latestYear = 1970, 2200
	if opts.Year != 0 && (opts.Year < earliestYear || opts.Year > latestYear) {
		return nil, fmt.Errorf("the year must be from %d to %d, not %d", earliestYear, latestYear, opts.Year)
	}
	limits, err := bundle.ParseLimits(opts.Max)
	if err != nil {
		return nil, err
	}
	formatOf, err := formatChooser(opts.Formats)
	if err != nil {
		return nil, err
	}
	b, err := bundle.New(bundle.Options{
		Include: opts.included(), Exclude: opts.Exclude, SpoolDir: opts.SpoolDir, Limits: limits, Stdin: opts.Stdin,
	})
	if err != nil {
		return nil, err
	}
	return &opening{
		opts: opts, limits: limits, bundle: b, mappings: &columns.Mappings{Unmap: b.Close},
		loader: ingest.NewLoader(ingest.Options{RecordLength: limits.RecordLength, FormatOf: formatOf, PieceSize: opts.pieceSize}),
	}, nil
}

func (o *opening) run(ctx context.Context, paths []string) (*Index, error) {
	read := o.read
	if o.opts.Cache {
		read = o.readCached
	}
	table, err := read(ctx, paths)
	if err != nil {
		return nil, err
	}
	return o.indexOf(table), nil
}

func (o *opening) read(ctx context.Context, paths []string) (*columns.Table, error) {
	walk := func(ctx context.Context, emit func(*bundle.Source)) error { return o.bundle.Walk(ctx, paths, emit) }
	err := o.loader.Run(ctx, walk, func(done <-chan struct{}) { o.watch(ctx, done) })
	if err != nil {
		return nil, err
	}
	state, err := o.readState(ctx)
	if err != nil {
		return nil, err
	}
	table, err := o.resolve(ctx)
	if err != nil {
		return nil, err
	}
	table.Cluster = state
	if table.Len() == 0 && len(state.All()) == 0 {
		return nil, table.Ledger.WhyEmpty(paths)
	}
	return table, nil
}

// resolve makes a table of what has been parsed so far.
func (o *opening) resolve(ctx context.Context) (*columns.Table, error) {
	parsed := o.loader.Parsed() // before the facts, which must cover its sources
	facts := o.bundle.Facts()
	if len(facts.Identities) < len(parsed.Sources) {
		return nil, errors.New("a file that was being unpacked has been refused since")
	}
	return resolve.Table(ctx, parsed, facts, o.mappings, resolve.Options{Year: o.opts.Year, Zone: o.opts.Zone})
}

// indexOf gives a table what the options add to it.
func (o *opening) indexOf(table *columns.Table) *Index {
	table.Limits = o.limits
	table.Bind = o.opts.bind
	table.Bind(table)
	return indexOf(table)
}

// bind gives a table the callbacks of the options.
func (opts Options) bind(table *columns.Table) {
	table.Noise, table.Finding = noiseOf(indexOf(table), opts.Noise), findingOf(indexOf(table), opts.Finding)
}

func findingOf(ix *Index, evidence func(context.Context, *Index, string) (*Selection, error)) func(context.Context, string) (*columns.Selection, error) {
	if evidence == nil {
		return nil
	}
	return func(ctx context.Context, id string) (*columns.Selection, error) {
		sel, err := evidence(ctx, ix, id)
		return sel.set(), err
	}
}

// noiseOf binds a rule for noise to an index, and keeps its result.
func noiseOf(ix *Index, rule func(context.Context, *Index) (*Selection, error)) func(context.Context) (*columns.Selection, error) {
	if rule == nil {
		return nil
	}
	var kept lazy.Value[*Selection]
	return func(ctx context.Context) (*columns.Selection, error) {
		noise, err := kept.Get(ctx, func() (*Selection, error) { return rule(ctx, ix) })
		return noise.set(), err
	}
}
