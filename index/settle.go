package index

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"braid/index/internal/bitset"
	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/names"
)

// settler makes an Index of parsed records. It decides all that no single piece can:
// a timestamp file or a pod's object may be an archive's last member.
type settler struct {
	*Index
	ctx     context.Context
	opts    Options
	facts   bundle.Facts
	byID    []*source
	inOrder []*piece   // by path and position
	live    bitset.Set // ids, less duplicates
}

// settle changes the columns of in, which nothing else may be using.
func (l *load) settle(ctx context.Context, in loaded, provisional bool) (*Index, error) {
	s := settler{ctx: ctx, opts: l.opts, facts: l.bundle.Facts(), live: bitset.New(in.size)}
	s.Index = &Index{
		table: in.table, pieces: in.pieces, origins: l.origins.snapshot(),
		ledger: newLedger(s.facts), bundle: l.bundle, provisional: provisional, noiseRule: l.opts.Noise,
	}
	s.live.AddRange(0, in.size)
	s.arrangeSources(in)
	keys := l.keys
	if provisional {
		keys = keys.Clone()
	}
	for _, step := range []func() error{
		s.settleTimes, s.settleOrigins, func() error { return s.settlePods(keys) }, s.dropDuplicates, s.sortByTime,
	} {
		if err := cmp.Or(step(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	s.finish()
	return s.Index, nil
}

func (s *settler) arrangeSources(in loaded) {
	for _, found := range in.sources {
		s.byID = append(s.byID, &source{Source: found, Identity: s.facts.Identities[found.ID], profile: in.profiles[found.ID]})
		if reason, ok := in.damage[found.ID]; ok {
			s.ledger.damaged(found.File, reason)
		}
	}
	for _, p := range in.pieces {
		s.byID[p.source].pieces = append(s.byID[p.source].pieces, p)
	}
	s.sources = slices.SortedStableFunc(slices.Values(s.byID), func(a, b *source) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Bundle, b.Bundle), cmp.Compare(a.Offset, b.Offset))
	})
	for rank, src := range s.sources {
		src.rank = rank
		slices.SortFunc(src.pieces, func(a, b *piece) int { return cmp.Compare(a.Start, b.Start) })
		s.inOrder = append(s.inOrder, src.pieces...)
	}
}

// settleOrigins fills what the lines left open from their sources, and gives each node one name.
func (s *settler) settleOrigins() error {
	var seen []string
	for i := range s.origins {
		o := &s.origins[i]
		o.first, o.last = math.MaxInt64, math.MinInt64
		if o.sourceID >= len(s.byID) { // of a source that came after this snapshot
			continue
		}
		if o.source = s.byID[o.sourceID]; o.exported {
			o.ownLog = o.container != "" && o.container == o.component
			continue
		}
		src := o.source
		if o.node == "" || src.Node != "" && strings.HasPrefix(o.node, "localhost") {
			o.node = src.Node
		}
		o.path, o.component = src.Path, cmp.Or(o.component, src.Component)
		if o.ownLog = src.Pod != "" || src.UID != "" || src.ContainerID != ""; o.ownLog {
			o.container, o.namespace = src.Container, src.Namespace
		}
		seen = append(seen, o.node)
	}
	s.unifyNodes(seen)
	for st := range s.stretches(s.pieces...) {
		for i := st.from; i < st.to; i++ {
			if o, t := &s.origins[st.origin[i]], st.time[i]; t != format.Undated {
				o.first, o.last = min(o.first, t), max(o.last, t)
			}
		}
	}
	return nil
}

func (s *settler) unifyNodes(seen []string) {
	official := slices.Clone(s.facts.Nodes)
	for _, pod := range s.facts.Pods {
		official = append(official, pod.Node)
	}
	unified := names.Unify(seen, official)
	for i := range s.origins {
		if o := &s.origins[i]; !o.exported {
			o.node = cmp.Or(unified[o.node], o.node)
		}
	}
}

func (s *settler) finish() {
	rows := bitset.New(len(s.order))
	rows.AddRange(0, len(s.order))
	s.all = s.newSelection(s.live, rows)
	for i, t := range s.all.originTallies() {
		if records := t.records(); records > 0 {
			s.origins[i].source.records += records
		}
	}
	for _, group := range s.all.Groups(ByNode) {
		if group.Name != "" {
			s.nodes = append(s.nodes, group.Name)
		}
	}
	s.shortNodes = names.Shorten(s.nodes)
	if s.ledger.close(s.sources); s.Len() > 0 && s.all.dated() == 0 {
		s.ledger.warnings = append(s.ledger.warnings, "no record has a time that braid can read, so they are in the order of their files")
	}
}
