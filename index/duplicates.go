package index

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strings"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/parallel"
	"braid/index/internal/scan"
)

// Two records are duplicates when two files hold the same line of one writer: the same stamp at the
// coarser precision, node, writer and payload. Hashing every record would double the time to open, so
// only those are hashed whose writer another file also covers at that time.

// writerKey is a writer, less the pid, which goes into a record's signature.
type writerKey struct{ node, namespace, pod, name string }

// writerOf fails where nothing tells two replicas apart: equal lines of theirs are not copies.
func (s *settler) writerOf(o *origin) (writerKey, bool) {
	switch {
	case o.source == nil || o.exported || o.first > o.last:
		return writerKey{}, false
	case o.ownLog:
		src := o.source
		return writerKey{o.node, src.Namespace, cmp.Or(src.Pod, src.UID, src.ContainerID), o.container}, true
	}
	// A journal names a script bootkube.sh in one form, and by its unit in another.
	key := writerKey{node: o.node, name: strings.TrimSuffix(o.component, ".sh")}
	return key, o.node != "" || o.source.Kind == bundle.Events || o.component == "audit"
}

// coverage is the time over which one source has records of one writer.
type coverage struct {
	first, last int64
	writer      uint64
	from, to    int64 // the part of it that other sources also cover; from > to with none
}

// overlaps returns the coverage of each origin, or nil where it has no overlap.
func (s *settler) overlaps() (byOrigin []*coverage, found bool) {
	byOrigin = make([]*coverage, len(s.origins))
	byWriter := map[writerKey]map[*source]*coverage{}
	seed := maphash.MakeSeed()
	for i := range s.origins {
		o := &s.origins[i]
		key, ok := s.writerOf(o)
		if !ok {
			continue
		}
		if byWriter[key] == nil {
			byWriter[key] = map[*source]*coverage{}
		}
		c := byWriter[key][o.source]
		if c == nil {
			c = &coverage{first: o.first, last: o.last, writer: maphash.Comparable(seed, key)}
			byWriter[key][o.source] = c
		}
		c.first, c.last, byOrigin[i] = min(c.first, o.first), max(c.last, o.last), c
	}
	for _, sources := range byWriter {
		findOverlaps(slices.Collect(maps.Values(sources)))
	}
	for i, c := range byOrigin {
		if c != nil && c.from > c.to {
			byOrigin[i] = nil
		}
		found = found || byOrigin[i] != nil
	}
	return byOrigin, found
}

func findOverlaps(list []*coverage) {
	const slack = 2 * secondNanos // a whole-second stamp takes its fraction from the payload
	slices.SortFunc(list, func(a, b *coverage) int { return cmp.Compare(a.first, b.first) })
	reached := int64(math.MinInt64)
	for i, c := range list {
		c.from, c.to = math.MaxInt64, math.MinInt64
		if reached >= c.first-slack {
			c.from, c.to = c.first, reached+slack
		}
		if i+1 < len(list) && list[i+1].first-slack <= c.last {
			c.from, c.to = min(c.from, list[i+1].first-slack), c.last
		}
		reached = max(reached, c.last)
	}
}

// candidate is a record that may have a copy.
type candidate struct {
	signature uint64 // of its writer, payload and second
	id        uint32
	fraction  uint32 // of its stamp, in nanoseconds
	unit      uint32 // the stamp's precision
	source    uint32 // its place among the sources, the one that knows most first
}

func (s *settler) dropDuplicates() error {
	coverages, found := s.overlaps()
	if !found {
		return nil
	}
	const shardBits = 6 // so that sorting and matching use every core
	shards := make([][1 << shardBits][]candidate, parallel.Workers())
	readers := make([]*Reader, parallel.Workers())
	preferred := s.sourcesByKnowledge()
	err := parallel.Each(s.ctx, len(s.pieces), func(worker, n int) {
		if readers[worker] == nil {
			readers[worker] = s.NewReader()
		}
		for st := range s.stretches(s.pieces[n]) {
			for i := st.from; i < st.to; i++ {
				c, t := coverages[st.origin[i]], st.time[i]
				if c == nil || t < c.from || t > c.to || st.state[i].stampKind() == format.NoStamp {
					continue
				}
				if cand, ok := readers[worker].candidate(uint32(st.base+i), t); ok {
					cand.signature, cand.source = scan.Mix(cand.signature, c.writer), preferred[s.pieces[n].source]
					shard := &shards[worker][cand.signature>>(64-shardBits)]
					*shard = append(*shard, cand)
				}
			}
		}
	})
	dropped := make([][]uint32, 1<<shardBits)
	err = cmp.Or(err, parallel.Each(s.ctx, len(dropped), func(_, shard int) {
		var candidates []candidate
		for worker := range shards {
			candidates, shards[worker][shard] = append(candidates, shards[worker][shard]...), nil
		}
		dropped[shard] = s.matchCopies(candidates)
	}))
	for _, id := range slices.Concat(dropped...) {
		s.live.Remove(int(id))
	}
	return err
}

// sourcesByKnowledge ranks sources, by ID. Among equals the larger comes first, so that a file
// that is part of another is a duplicate as a whole.
func (s *settler) sourcesByKnowledge() []uint32 {
	knowledge := make([]int, len(s.byID))
	for _, src := range s.sources {
		for _, fact := range [...]bool{!src.has(format.Yearless) && !src.has(format.Zoneless), src.UID != ""} {
			if knowledge[src.ID] *= 2; fact {
				knowledge[src.ID]++
			}
		}
	}
	places := make([]uint32, len(s.byID))
	for place, src := range slices.SortedStableFunc(slices.Values(s.sources), func(a, b *source) int {
		return cmp.Or(cmp.Compare(knowledge[b.ID], knowledge[a.ID]), cmp.Compare(len(b.Data), len(a.Data)))
	}) {
		places[src.ID] = uint32(place)
	}
	return places
}

// candidate reads a record's signature. settled is its time in the index.
func (r *Reader) candidate(id uint32, settled int64) (candidate, bool) {
	o, err := r.load(id, math.MaxInt)
	if err != nil {
		return candidate{}, false
	}
	text, stamp := r.raw, format.Stamp{Nanos: settled, Digits: 9}
	if o.source.Kind == bundle.Events {
		r.decoder.DecodeEvent(text, &r.record)
		text = []byte(r.record.Message)
	}
	signature, written := r.decoder.Signature(text, o.source.dialect)
	if o.source.Kind != bundle.Events && written.Kind != format.Uptime {
		// The settled time may have moved by up to a second; the stamp as written says by how much.
		const minute = 60 * secondNanos
		moved := ((settled-written.Nanos)%minute+minute+minute/2)%minute - minute/2
		stamp = format.Stamp{Nanos: settled - moved, Digits: written.Digits}
	}
	fraction := (stamp.Nanos%secondNanos + secondNanos) % secondNanos
	signature = scan.Mix(signature, uint64(stamp.Nanos-fraction))
	return candidate{signature: signature, id: id, fraction: uint32(fraction), unit: uint32(stamp.Unit())}, true
}

// matchCopies pairs candidates one to one across sources, and returns the ids to drop.
func (s *settler) matchCopies(candidates []candidate) (dropped []uint32) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.signature != b.signature {
			return cmp.Compare(a.signature, b.signature)
		}
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.fraction, b.fraction), s.comparePlaces(a.id, b.id))
	})
	var kept, merged []candidate
	for start, end := 0, 0; start < len(candidates); start = end {
		first := candidates[start]
		for end < len(candidates) && candidates[end].signature == first.signature && candidates[end].source == first.source {
			end++
		}
		if start == 0 || candidates[start-1].signature != first.signature {
			kept = kept[:0]
		}
		merged, dropped = mergeCopies(merged[:0], dropped, kept, candidates[start:end])
		kept, merged = merged, kept
	}
	return dropped
}

// mergeCopies merges one source's records into those kept so far. Both are in order of their fractions.
func mergeCopies(merged []candidate, dropped []uint32, kept, more []candidate) ([]candidate, []uint32) {
	for len(kept) > 0 && len(more) > 0 {
		a, b := kept[0], more[0]
		switch unit := max(a.unit, b.unit); {
		case a.fraction/unit < b.fraction/unit:
			merged, kept = append(merged, a), kept[1:]
		case a.fraction/unit > b.fraction/unit:
			merged, more = append(merged, b), more[1:]
		default:
			if b.unit < a.unit {
				a, b = b, a
			}
			merged, dropped, kept, more = append(merged, a), append(dropped, b.id), kept[1:], more[1:]
		}
	}
	return append(append(merged, kept...), more...), dropped
}
