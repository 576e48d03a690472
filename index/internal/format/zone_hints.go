package format

import (
	"cmp"
	"slices"
	"time"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
)

// ZoneHints are what the first lines of a log show of time zones. All are offsets east of UTC.
type ZoneHints struct {
	Written []time.Duration // by its stamps, other than UTC's, each once
	Own     time.Duration   // of its stamps that state none, as the zoned stamps beside them show
	HasOwn  bool
	Apart   time.Duration // from its envelopes' stamps to those of the lines inside, where neither states a zone
}

// ZoneHintsOf reads up to limit lines.
func ZoneHintsOf(data []byte, dialect Dialect, limit int) (hints ZoneHints) {
	var own, apart offsetVotes
	var previous stamp.Stamp
	for l := range firstLines(data, dialect, limit) {
		outer := l.Outer
		l.Header.Read(l.Payload, payload.Outer{DateOrder: dialect.DateOrder}) // so that its own stamp is not passed over
		for _, s := range [...]stamp.Stamp{outer, l.Inner} {
			if offset := time.Duration(s.Offset()); offset != 0 && !slices.Contains(hints.Written, offset) {
				hints.Written = append(hints.Written, offset)
			}
		}
		switch current := l.stamp(); {
		case outer.IsWallClock() && l.Inner.Kind == stamp.Absolute:
			own.add(outer.ZoneBeside(l.Inner, sameLine))
		case outer.IsWallClock() && l.Inner.IsWallClock() && l.Kind == wrapper.Envelope:
			apart.add(outer.ZoneBeside(l.Inner, sameLine))
		case current.IsWallClock() && previous.Kind == stamp.Absolute:
			own.add(current.ZoneBeside(previous, nextLine))
		case current.Kind == stamp.Absolute && previous.IsWallClock():
			own.add(previous.ZoneBeside(current, nextLine))
		}
		previous = cmp.Or(l.stamp(), previous)
	}
	const enoughVotes = 3 // one pair of lines can be whole quarters of an hour apart by chance
	offset, votes := own.majority()
	hints.Own, hints.HasOwn = offset, votes >= enoughVotes || votes > 0 && (slices.Contains(hints.Written, offset) || dialect.Envelope.IsExport())
	hints.Apart, _ = apart.majority()
	return hints
}

// How far apart two stamps of about the same moment can be.
const sameLine, nextLine = 2 * time.Second, 2 * time.Minute

// offsetVotes counts the offsets that pairs of stamps suggest. The zero value is ready.
type offsetVotes struct {
	counts map[int64]int
	voters int
}

func (v *offsetVotes) add(offset int64, ok bool) {
	if v.counts == nil {
		v.counts = map[int64]int{}
	}
	if v.voters++; ok {
		v.counts[offset]++
	}
}

// majority returns the offset that more than half of the voters suggest, with no votes if there is none.
func (v *offsetVotes) majority() (offset time.Duration, votes int) {
	for offset, n := range v.counts {
		if 2*n > v.voters {
			return time.Duration(offset), n
		}
	}
	return 0, 0
}
