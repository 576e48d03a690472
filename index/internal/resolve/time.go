package resolve

import (
	"cmp"
	"math"
	"slices"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

const (
	secondNanos = int64(time.Second)
	dayNanos    = 24 * int64(time.Hour)
)

// resolveTimes completes every stamp, and lends one to each record that has none.
func (r *resolver) resolveTimes() error {
	years, err := r.chooseYears()
	if err != nil {
		return err
	}
	clocks := map[*columns.Source]clock{}
	var zoneless []*columns.Source
	zones := r.zonesOfHosts()
	for _, src := range r.Sources {
		clocks[src] = r.clockOf(src, years[src], zones[hostOf(src)])
		if clocks[src].zone == nil && hasWallClocks(src) {
			zoneless = append(zoneless, src)
		}
		if src.HasStamps(stamp.Uptime) { // such a stamp is dropped where its boot has no time
			for run := range ingest.Runs(src.Pieces...) {
				r.Flags.Unshare(r.parsed.Flags, run)
			}
		}
	}
	err = parallel.Each(r.ctx, len(r.Sources), func(_, i int) {
		c := clocks[r.Sources[i]]
		r.resolveStamps(r.Sources[i], &c)
	})
	if err == nil && len(zoneless) > 0 {
		r.inferZones(zoneless, clocks)
	}
	return err
}

// host is the machine that wrote a journal. One PATH never gives another its zone.
type host struct {
	bundle int
	name   string
}

func hostOf(src *columns.Source) host { return host{src.Bundle, src.Journal.Host} }

// zonesOfHosts lets one journal of a host give the zone to the others.
func (r *resolver) zonesOfHosts() map[host]*time.Location {
	zones := map[host]*time.Location{}
	for _, src := range r.Sources {
		if src.Journal.Host != "" {
			zones[hostOf(src)] = cmp.Or(zones[hostOf(src)], src.Journal.Zone)
		}
	}
	return zones
}

func (r *resolver) clockOf(src *columns.Source, year yearRule, hostZone *time.Location) clock {
	c := clock{yearRule: year, zone: cmp.Or(r.opts.Zone, src.Zone, src.Journal.Zone, hostZone), cachedStep: math.MinInt64, cachedDay: -1}
	switch {
	case r.opts.Zone != nil || !hasWallClocks(src):
	case c.zone != nil && src.Zone == nil:
		r.Ledger.Note(src.File, "zone "+time.Time{}.In(c.zone).Format("-07:00")+" taken from the host's journals")
	}
	if src.Places == nil && src.HasStamps(stamp.None) && !slices.ContainsFunc(src.Pieces, func(p *ingest.Piece) bool { return p.StampKinds > 1<<stamp.None }) {
		r.Ledger.Note(src.File, "it has no stamps, so its records come last")
	}
	if src.HasStamps(stamp.Uptime) {
		if err := mmap.Guard(func() { c.boots = format.Boots(src.Data) }); err != nil {
			r.Ledger.Damaged(src.File, err.Error())
		} else if slices.ContainsFunc(c.boots, func(b format.Boot) bool { return !b.Known }) {
			r.Ledger.Note(src.File, "its times count from a boot whose time is not stated")
		}
	}
	return c
}

func (r *resolver) resolveStamps(src *columns.Source, c *clock) {
	previous, undated := int64(stamp.Undated), 0
	for _, p := range src.Pieces {
		complete := p.StampKinds == 1<<stamp.Absolute && !p.WholeSeconds && undated == 0 || src.Places != nil
		for run := range ingest.Runs(p) {
			stamps, times, flags := r.parsed.Stamp.Of(run), r.Time.Of(run), r.Flags.Of(run)
			if complete {
				copy(times, stamps)
				previous = times[len(times)-1]
				continue
			}
			for i, t := range stamps {
				kind, ok := flags[i].StampKind(), true
				if kind == stamp.Uptime {
					t, ok = c.sinceBoot(t, r.parsed.Origins[r.Origin.Of(run)[i]].Start(r.Offset.Of(run)[i]))
				}
				switch {
				case kind == stamp.None:
					t = previous
				case !ok:
					t, flags[i] = previous, flags[i].WithoutStamp()
				default:
					t = c.absolute(t, kind)
				}
				if flags[i]&ingest.WholeSecond != 0 && previous > t && previous < t+secondNanos {
					t = previous // so that it does not sort before the line above it
				}
				if t == stamp.Undated {
					undated++
				} else if undated > 0 {
					r.lendBackwards(src, t)
					undated = 0
				}
				times[i], previous = t, t
			}
		}
	}
}

// lendBackwards gives the first stamp of a source to the records above it.
func (r *resolver) lendBackwards(src *columns.Source, t int64) {
	for run := range ingest.Runs(src.Pieces...) {
		for i, flags := range r.Flags.Of(run) {
			if flags.StampKind() != stamp.None {
				return
			}
			r.Time.Of(run)[i] = t
		}
	}
}
