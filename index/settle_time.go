package index

import (
	"cmp"
	"slices"
	"time"

	"braid/index/internal/format"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

const (
	secondNanos = int64(time.Second)
	dayNanos    = 24 * int64(time.Hour)
)

func (src *source) has(kind format.StampKind) bool {
	for _, p := range src.pieces {
		if p.stampKinds&(1<<kind) != 0 {
			return true
		}
	}
	return false
}

// settleTimes completes every stamp, lends one to each record that has none, and makes line numbers absolute.
func (s *settler) settleTimes() error {
	years, err := s.chooseYears()
	if err != nil {
		return err
	}
	clocks := make([]clock, len(s.sources))
	for i, src := range s.sources {
		clocks[i] = s.clockOf(src, years[src])
	}
	return parallel.Each(s.ctx, len(s.sources), func(_, i int) {
		s.settleLines(s.sources[i])
		s.settleStamps(s.sources[i], &clocks[i])
	})
}

func (s *settler) clockOf(src *source, year yearRule) clock {
	c := clock{yearRule: year, zone: cmp.Or(s.opts.Zone, src.Zone), cachedStep: -1, cachedDay: -1}
	if c.zone == nil && (src.has(format.Yearless) || src.has(format.Zoneless)) {
		s.ledger.note(src.File, "no zone stated, UTC assumed")
	}
	if src.has(format.NoStamp) && !slices.ContainsFunc(src.pieces, func(p *piece) bool { return p.stampKinds > 1<<format.NoStamp }) {
		s.ledger.note(src.File, "it has no stamps, so its records come last")
	}
	if src.has(format.Uptime) {
		if err := mmap.Guard(func() { c.boot, c.knowsBoot = format.BootTime(src.Data) }); err != nil {
			s.ledger.damaged(src.File, err.Error())
		} else if !c.knowsBoot {
			s.ledger.note(src.File, "its times count from a boot whose time is not stated")
		}
	}
	return c
}

func (s *settler) settleLines(src *source) {
	before := 0
	for _, p := range src.pieces {
		if before > 0 {
			for st := range s.stretches(p) {
				for i := st.from; i < st.to; i++ {
					st.line[i] += uint32(before)
				}
			}
		}
		before += p.newlines
	}
}

func (s *settler) settleStamps(src *source, c *clock) {
	previous, undated := int64(format.Undated), 0
	for _, p := range src.pieces {
		if p.stampKinds == 1<<format.Absolute && !p.wholeSeconds && undated == 0 {
			previous = s.timeOf(uint32(p.end() - 1))
			continue
		}
		for st := range s.stretches(p) {
			for i := st.from; i < st.to; i++ {
				t, ok := c.absolute(st.time[i], st.state[i].stampKind())
				switch {
				case !ok:
					t, st.state[i] = previous, st.state[i].withoutStamp()
				case st.state[i]&wholeSecond != 0 && previous > t && previous-t < secondNanos:
					t = previous // so that it does not sort before the line above it
				}
				if t == format.Undated {
					undated++
				} else if undated > 0 {
					s.lendBackwards(src, t)
					undated = 0
				}
				st.time[i], previous = t, t
			}
		}
	}
}

// lendBackwards gives the first stamp of a source to the records above it.
func (s *settler) lendBackwards(src *source, t int64) {
	for st := range s.stretches(src.pieces...) {
		for i := st.from; i < st.to; i++ {
			if st.state[i].stampKind() != format.NoStamp {
				return
			}
			st.time[i] = t
		}
	}
}

// clock turns one source's stamps into Unix time.
type clock struct {
	yearRule
	zone      *time.Location
	boot      int64
	knowsBoot bool

	cachedStep, zoneOffset           int64
	cachedDay, thisYear, earlierYear int64 // what to add to a yearless stamp of that day
}

func (c *clock) absolute(nanos int64, kind format.StampKind) (int64, bool) {
	switch kind {
	case format.Absolute:
		return nanos, true
	case format.Yearless:
		return c.inZone(c.inYear(nanos)), true
	case format.Zoneless:
		return c.inZone(nanos), true
	case format.Uptime:
		return c.boot + nanos, c.knowsBoot
	}
	return 0, false
}

// inYear chooses for each stamp by itself: merged journals step back and forth across New Year.
func (c *clock) inYear(yearless int64) int64 {
	if today := yearless / dayNanos; today != c.cachedDay {
		c.cachedDay = today
		c.thisYear, c.earlierYear = c.shifts(today * dayNanos)
	}
	if yearless+c.thisYear > c.latest {
		return yearless + c.earlierYear
	}
	return yearless + c.thisYear
}

// zoneStep divides the times at which every zone changes its offset.
const zoneStep = 15 * int64(time.Minute)

func (c *clock) inZone(wall int64) int64 {
	if c.zone == nil {
		return wall
	}
	if step := wall / zoneStep; step != c.cachedStep {
		t := toTime(step * zoneStep)
		local := time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, c.zone)
		c.cachedStep, c.zoneOffset = step, int64(t.Sub(local))
	}
	return wall - c.zoneOffset
}
