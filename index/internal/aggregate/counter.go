package aggregate

import (
	"encoding/binary"
	"math"
	"math/bits"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/model"
)

// counter is one core's groups.
type counter struct {
	*plan
	tallies map[string]*tally // by the start and the values, as tallyOf packs them
	packed  []byte
	recent  [1 << recentBits]recentTally
	header  model.Record // what the columns know of a record, for keys to read

	units      map[model.Unit]int // how many numbers had each
	notNumbers int
}

// recentBits sizes the table that spares most records a look at their keys. It fits a core's cache.
const recentBits = 12

// recentTally is the group of the records with these cells in the columns that the keys depend on.
// The cells are packed into words, since building and comparing a struct of them was the larger part of a count.
type recentTally struct {
	originAndPod, patternAndSeverity uint64
	start                            int64
	tally                            *tally
}

// mask is all ones if the keys depend on an input, and else zero.
func (p *plan) mask(input inputs) uint64 {
	if p.inputs&input == 0 {
		return 0
	}
	return math.MaxUint64
}

func newCounter(p *plan) *counter {
	return &counter{plan: p, tallies: map[string]*tally{}, units: map[model.Unit]int{}}
}

// addChunk counts those of the ids that lie in the n-th chunk, from the columns alone.
func (c *counter) addChunk(ids bitset.Set, n int) {
	const words = chunk.Size / bitset.WordBits
	times, origins, pods, flags := c.table.Time[n], c.table.Origin[n], c.table.Pod[n], c.table.Flags[n]
	originAndPodMask, severityMask := c.mask(fromOrigin)<<32|c.mask(fromPod)>>32, c.mask(fromSeverity)
	for w, word := range ids[n*words : min(len(ids), (n+1)*words)] {
		for ; word != 0; word &= word - 1 {
			i := uint(w*bitset.WordBits+bits.TrailingZeros64(word)) % chunk.Size
			id, start := uint32(n*chunk.Size)+uint32(i), c.startOf(times[i])
			originAndPod := (uint64(origins[i])<<32 | uint64(pods[i])) & originAndPodMask
			patternAndSeverity := uint64(flags[i].Severity()) & severityMask
			if c.patternOf != nil {
				patternAndSeverity |= uint64(c.patternOf[id]) << 8
			}
			const golden = 0x9e3779b97f4a7c15
			recent := &c.recent[(originAndPod+patternAndSeverity<<20+uint64(start))*golden>>(64-recentBits)]
			if recent.originAndPod != originAndPod || recent.patternAndSeverity != patternAndSeverity || recent.start != start || recent.tally == nil {
				*recent = recentTally{originAndPod, patternAndSeverity, start, c.tallyOf(id, c.headerOf(id))}
			}
			dated := recent.tally.add(times[i])
			if dated && c.Bins > 0 {
				recent.tally.bins[c.binOf(times[i])]++
			}
		}
	}
}

func (c *counter) headerOf(id uint32) *model.Record {
	o, pod := &c.table.Origins[c.table.Origin.At(id)], c.table.PodOf(c.table.Pod.At(id))
	c.header = model.Record{
		Node: o.Node, Namespace: o.Namespace, Pod: pod.Name, PodUID: pod.UID, Container: o.Container,
		Component: o.Component, Subsystem: o.Subsystem, Severity: c.table.Flags.At(id).Severity(), Source: o.Path,
	}
	if c.table.Pod.At(id) != 0 {
		c.header.Namespace = pod.Namespace
	}
	return &c.header
}

func (c *counter) addRecord(id uint32, row columns.Row, r *model.Record) {
	var n model.Number
	if c.hasNumber() {
		text, isNumber := c.Of.Value(r, model.Pod{}), false
		if n, isNumber = c.scale.Number(text); !isNumber {
			c.notNumbers += min(1, len(text))
			return
		}
		c.units[n.Unit]++
	}
	t, nanos := c.tallyOf(id, r), c.table.Time.At(id)
	if c.hasNumber() {
		t.numbers = append(t.numbers, n.Value)
		t.noteLargest(n.Value, row)
	}
	dated := t.add(nanos)
	if !dated || c.Bins == 0 {
		return
	}
	if bin := &t.bins[c.binOf(nanos)]; c.hasNumber() {
		*bin = max(*bin, float32(n.Value), math.SmallestNonzeroFloat32)
	} else {
		*bin++
	}
}

// tallyOf finds or starts a record's group. Its name is the start, then each value after its length.
func (c *counter) tallyOf(id uint32, r *model.Record) *tally {
	pod := c.table.PodOf(c.table.Pod.At(id))
	c.packed = binary.LittleEndian.AppendUint64(c.packed[:0], uint64(c.startOf(c.table.Time.At(id))))
	for i := range c.By {
		var value string
		if key := &c.By[i]; key.inputs() == fromPattern {
			value = c.patterns.ID(int(c.patternOf[id]))
		} else {
			value = key.Value(r, pod)
		}
		c.packed = append(binary.AppendUvarint(c.packed, uint64(len(value))), value...)
	}
	t := c.tallies[string(c.packed)]
	if t == nil {
		t = newTally(c.Bins)
		c.keep(string(c.packed), t)
	}
	return t
}

// unpack undoes the packing of tallyOf.
func unpack(packed string) (start int64, values []string) {
	start, packed = int64(binary.LittleEndian.Uint64([]byte(packed[:8]))), packed[8:]
	for packed != "" {
		length, size := binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen64)]))
		values, packed = append(values, packed[size:][:length]), packed[size+int(length):]
	}
	return start, values
}

func (c *counter) keep(packed string, t *tally) {
	if err := c.table.Limits.CheckGroups(len(c.tallies) + 1); err != nil {
		c.refuse(err)
		return
	}
	c.tallies[packed] = t
}

func (c *counter) merge(other *counter) {
	for packed, t := range other.tallies {
		if own := c.tallies[packed]; own != nil {
			own.merge(t, c.hasNumber())
		} else {
			c.keep(packed, t)
		}
	}
	for unit, n := range other.units {
		c.units[unit] += n
	}
	c.notNumbers += other.notNumbers
	other.tallies = nil
}
