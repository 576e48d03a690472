// Package resolve turns parsed pieces into a table. It decides all that no single piece can, since a
// timestamp file or a pod's object may be an archive's last member:
//
//	times (year, zone) → nodes → pods → duplicates → time order
//
// It only reads the pieces. It writes its own columns of times and pods, and shares the others.
package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"braid/index/internal/bitset"
	"braid/index/internal/bundle"
	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/ingest"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/parallel"
	"braid/index/internal/pods"
)

// Options override what the bundle says of time.
type Options struct {
	Year int            // for stamps without one
	Zone *time.Location // for stamps without one
}

type resolver struct {
	*columns.Table
	ctx    context.Context
	opts   Options
	parsed *ingest.Parsed
	facts  bundle.Facts

	byID    []*columns.Source
	inOrder []*ingest.Piece // by path and position
	writers []pods.Key      // by origin: the pod whose log it is
	live    bitset.Set      // ids, less duplicates

	hasDuplicates bool
}

// Table resolves what was parsed. facts must cover every source of it.
func Table(ctx context.Context, parsed *ingest.Parsed, facts bundle.Facts, mappings *columns.Mappings, opts Options) (*columns.Table, error) {
	r := newResolver(ctx, parsed, facts, mappings, opts)
	err := r.resolveTimes()
	if err != nil {
		return nil, err
	}
	r.reportDoubts()
	// Much of the weighing of pods takes one core, and the sort has the others.
	steps, _ := parallel.NewGroup(ctx)
	steps.Go(r.sortByTime)
	steps.Go(r.resolveNames)
	err = steps.Wait()
	if err != nil {
		return nil, err
	}
	if r.hasDuplicates {
		r.Order = slices.DeleteFunc(r.Order, func(id uint32) bool { return !r.live.Has(int(id)) })
	}
	err = r.resolveSlices()
	if err != nil {
		return nil, err
	}
	r.Seal(r.live)
	r.Ledger.Close(r.Table)
	return r.Table, nil
}

func newResolver(ctx context.Context, parsed *ingest.Parsed, facts bundle.Facts, mappings *columns.Mappings, opts Options) *resolver {
	r := &resolver{ctx: ctx, opts: opts, parsed: parsed, facts: facts, live: bitset.New(parsed.Len)}
	r.Table = &columns.Table{
		IDs: parsed.Len, Pieces: parsed.Pieces, Ledger: columns.NewLedger(facts), Mappings: mappings, Cluster: cluster.Empty(),
		Time: chunk.Make[int64](parsed.Len), Pod: chunk.Make[pods.ID](parsed.Len),
		Origin: slices.Clone(parsed.Origin), Flags: slices.Clone(parsed.Flags), // a chunk is unshared before it is written
		Offset: parsed.Offset, Length: parsed.Length, Line: parsed.Line,
	}
	r.live.AddRange(0, parsed.Len)
	r.arrangeSources()
	return r
}

// resolveNames decides nodes and pods, and from them which records are copies.
func (r *resolver) resolveNames() error {
	r.resolveOrigins()
	err := r.resolvePods()
	if err != nil {
		return err
	}
	return r.dropDuplicates()
}

// arrangeSources puts the sources in order of path, and their pieces in order of position.
func (r *resolver) arrangeSources() {
	for _, parsed := range r.parsed.Sources {
		r.byID = append(r.byID, &columns.Source{Source: parsed, Identity: r.facts.Identities[parsed.ID]})
		if parsed.Damage != "" {
			r.Ledger.Damaged(parsed.File, parsed.Damage)
		}
	}
	for _, p := range r.Pieces {
		r.byID[p.SourceID].Pieces = append(r.byID[p.SourceID].Pieces, p)
	}
	r.Sources = slices.SortedStableFunc(slices.Values(r.byID), func(a, b *columns.Source) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Bundle, b.Bundle), cmp.Compare(a.Offset, b.Offset))
	})
	for rank, src := range r.Sources {
		src.Rank = rank
		slices.SortFunc(src.Pieces, func(a, b *ingest.Piece) int { return cmp.Compare(a.Start, b.Start) })
		lines := src.Line
		for _, p := range src.Pieces {
			src.LinesBefore = append(src.LinesBefore, lines)
			lines += p.Newlines
		}
		r.inOrder = append(r.inOrder, src.Pieces...)
	}
}
