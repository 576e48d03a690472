package resolve

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/parallel"
	"braid/index/internal/scan"
	"braid/model"
)

// Two records are duplicates when two files hold the same line of one writer: the same stamp at the
// coarser precision, node, writer and payload. Hashing every record would double the time to open, so
// only those are hashed whose writer another file also covers at that time.

// writerKey is a writer, less the pid, which goes into a record's signature.
type writerKey struct{ node, namespace, pod, name string }

// writerOf fails where nothing tells two replicas apart: equal lines of theirs are not copies.
func (r *resolver) writerOf(o *columns.Origin) (writerKey, bool) {
	switch {
	case o.Exported || o.Kind == model.KindState || o.First > o.Last:
		return writerKey{}, false
	case o.OwnLog:
		src := o.Source
		return writerKey{o.Node, src.Namespace, cmp.Or(src.Pod, src.UID, src.ContainerID), o.Container}, true
	}
	// A journal names a script bootkube.sh in one form, and by its unit in another.
	key := writerKey{node: o.Node, name: strings.TrimSuffix(o.Component, ".sh")}
	if o.Kind == model.KindEvent {
		key.namespace = o.Namespace // a must-gather has a file for each, so few overlap
	}
	return key, o.Node != "" || o.Kind != model.KindLog
}

// coverage is the time over which one source has records of one writer.
type coverage struct {
	first, last int64
	writer      uint64
	from, to    int64 // the part of it that other sources also cover; from > to with none
}

// overlaps returns the coverage of each origin, or nil where it has no overlap.
func (r *resolver) overlaps() (byOrigin []*coverage, found bool) {
	byOrigin = make([]*coverage, len(r.Origins))
	byWriter := map[writerKey]map[*columns.Source]*coverage{}
	seed := maphash.MakeSeed()
	for i := range r.Origins {
		o := &r.Origins[i]
		key, ok := r.writerOf(o)
		if !ok {
			continue
		}
		if byWriter[key] == nil {
			byWriter[key] = map[*columns.Source]*coverage{}
		}
		c := byWriter[key][o.Source]
		if c == nil {
			c = &coverage{first: o.First, last: o.Last, writer: maphash.Comparable(seed, key)}
			byWriter[key][o.Source] = c
		}
		c.first, c.last, byOrigin[i] = min(c.first, o.First), max(c.last, o.Last), c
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

func (r *resolver) dropDuplicates() error {
	coverages, found := r.overlaps()
	if !found {
		return nil
	}
	const shardBits = 6 // so that sorting and matching use every core
	shards := make([][1 << shardBits][]candidate, parallel.Workers())
	signers := make([]signer, parallel.Workers())
	preferred := r.sourcesByKnowledge()
	err := parallel.Each(r.ctx, len(r.Pieces), func(worker, n int) {
		if signers[worker].reader == nil {
			signers[worker].reader = r.NewReader()
		}
		for run := range ingest.Runs(r.Pieces[n]) {
			origins, flags := r.Origin.Of(run), r.Flags.Of(run)
			for i, t := range r.Time.Of(run) {
				c := coverages[origins[i]]
				if c == nil || t < c.from || t > c.to || flags[i].StampKind() == stamp.None {
					continue
				}
				if cand, ok := signers[worker].candidate(&r.Origins[origins[i]], uint32(run.First+i), t); ok {
					cand.signature, cand.source = scan.Mix(cand.signature, c.writer), preferred[r.Pieces[n].SourceID]
					shard := &shards[worker][cand.signature>>(64-shardBits)]
					*shard = append(*shard, cand)
				}
			}
		}
	})
	dropped := make([][]uint32, 1<<shardBits)
	err = cmp.Or(err, parallel.Each(r.ctx, len(dropped), func(_, shard int) {
		var candidates []candidate
		for worker := range shards {
			candidates, shards[worker][shard] = append(candidates, shards[worker][shard]...), nil
		}
		dropped[shard] = r.matchCopies(candidates)
	}))
	for _, id := range slices.Concat(dropped...) {
		r.live.Remove(int(id))
		r.hasDuplicates = true
	}
	return err
}

// sourcesByKnowledge ranks sources, by ID. Among equals the larger comes first, so that a file
// that is part of another is a duplicate as a whole.
func (r *resolver) sourcesByKnowledge() []uint32 {
	knowledge := make([]int, len(r.byID))
	for _, src := range r.Sources {
		for _, fact := range [...]bool{!src.HasStamps(stamp.Yearless) && !src.HasStamps(stamp.Zoneless), src.UID != ""} {
			if knowledge[src.ID] *= 2; fact {
				knowledge[src.ID]++
			}
		}
	}
	places := make([]uint32, len(r.byID))
	for place, src := range slices.SortedStableFunc(slices.Values(r.Sources), func(a, b *columns.Source) int {
		return cmp.Or(cmp.Compare(knowledge[b.ID], knowledge[a.ID]), cmp.Compare(len(b.Data), len(a.Data)))
	}) {
		places[src.ID] = uint32(place)
	}
	return places
}

// signer reads records for their signatures. Each goroutine needs its own.
type signer struct {
	reader  *columns.Reader
	decoder format.Decoder
	raw     []byte
	event   model.Record
}

// candidate reads a record's signature. resolved is its time in the index.
func (s *signer) candidate(o *columns.Origin, id uint32, resolved int64) (candidate, bool) {
	text, err := s.reader.AppendSpans(s.raw[:0], id, math.MaxInt)
	if err != nil {
		return candidate{}, false
	}
	s.raw = text
	when := stamp.Stamp{Nanos: resolved, Digits: 9}
	if o.Kind == model.KindEvent {
		s.decoder.DecodeEvent(text, &s.event)
		text = []byte(s.event.Message)
	}
	signature, written := s.decoder.Signature(text, o.Source.Dialect)
	if o.Kind != model.KindEvent && written.Kind != stamp.Uptime {
		// The resolved time may have moved by up to a second; the stamp as written says by how much.
		const minute = 60 * secondNanos
		moved := ((resolved-written.Nanos)%minute+minute+minute/2)%minute - minute/2
		when = stamp.Stamp{Nanos: resolved - moved, Digits: written.Digits}
	}
	fraction := (when.Nanos%secondNanos + secondNanos) % secondNanos
	signature = scan.Mix(signature, uint64(when.Nanos-fraction))
	return candidate{signature: signature, id: id, fraction: uint32(fraction), unit: uint32(when.Unit())}, true
}

// matchCopies pairs candidates one to one across sources, and returns the ids to drop.
func (r *resolver) matchCopies(candidates []candidate) (dropped []uint32) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.signature != b.signature {
			return cmp.Compare(a.signature, b.signature)
		}
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.fraction, b.fraction), r.ComparePositions(a.id, b.id))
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
