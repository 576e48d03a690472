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
	zones := s.zonesOfHosts()
	for i, src := range s.sources {
		clocks[i] = s.clockOf(src, years[src], zones[hostOf(src)])
	}
	return parallel.Each(s.ctx, len(s.sources), func(_, i int) {
		s.settleLines(s.sources[i])
		s.settleStamps(s.sources[i], &clocks[i])
	})
}

// host is the machine that wrote a journal. One PATH never gives another its zone.
type host struct {
	bundle int
	name   string
}

func hostOf(src *source) host { return host{src.Bundle, src.journal.Host} }

// zonesOfHosts lets one journal of a host give the zone to the others.
func (s *settler) zonesOfHosts() map[host]*time.Location {
	zones := map[host]*time.Location{}
	for _, src := range s.sources {
		if src.journal.Host != "" {
			zones[hostOf(src)] = cmp.Or(zones[hostOf(src)], src.journal.Zone)
		}
	}
	return zones
}

func (s *settler) clockOf(src *source, year yearRule, hostZone *time.Location) clock {
	c := clock{yearRule: year, zone: cmp.Or(s.opts.Zone, src.Zone, src.journal.Zone, hostZone), cachedStep: -1, cachedDay: -1}
	switch {
	case s.opts.Zone != nil || !src.has(format.Yearless) && !src.has(format.Zoneless):
	case c.zone == nil && src.journal.UnknownZone != "":
		s.ledger.warn(src.File, "the zone "+src.journal.UnknownZone+" has several meanings, so UTC was assumed; --assume-zone sets it")
	case c.zone == nil:
		s.ledger.note(src.File, "no zone stated, UTC assumed")
	case src.Zone == nil:
		s.ledger.note(src.File, "zone "+time.Time{}.In(c.zone).Format("-07:00")+" taken from the host's journals")
	}
	if src.has(format.NoStamp) && !slices.ContainsFunc(src.pieces, func(p *piece) bool { return p.stampKinds > 1<<format.NoStamp }) {
		s.ledger.note(src.File, "it has no stamps, so its records come last")
	}
	if src.has(format.Uptime) {
		if err := mmap.Guard(func() { c.boots = format.Boots(src.Data) }); err != nil {
			s.ledger.damaged(src.File, err.Error())
		} else if slices.ContainsFunc(c.boots, func(b format.Boot) bool { return !b.Known }) {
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
				t, ok := c.absolute(st.time[i], st.state[i].stampKind(), s.origins[st.origin[i]].start(st.offset[i]))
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
