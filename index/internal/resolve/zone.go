package resolve

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
	"braid/index/internal/mmap"
)

// klog writes the local time and no zone, so on a node that is not in UTC it stands hours from the node's other logs.
// Those others often state the zone: containerd's "+08:00", or the stamps of its pods' logs. The zone is taken
// unless the log fits the others worse in it, as that of a kubelet in a container does.

const (
	ownSample       = 200 // lines read for a log's own zoned stamps
	neighbourSample = 20
	mostNeighbours  = 40
	leastShift      = 25 * time.Minute // less is a clock that is off, and no zone
	widestShift     = 14 * time.Hour
)

// extent is the times of the first and last dated records of some sources.
type extent struct{ first, last int64 }

var noExtent = extent{math.MaxInt64, math.MinInt64}

// machine is a node, or a folder whose files name none. One PATH never gives another its zone.
type machine struct {
	bundle       int
	node, folder string
}

func machineOf(src *columns.Source) machine {
	if node := cmp.Or(src.Node, src.Journal.Host); node != "" {
		return machine{bundle: src.Bundle, node: node}
	}
	return machine{bundle: src.Bundle, folder: path.Dir(src.Path)}
}

// zonedLogs is what the logs of a machine whose zone is certain show of it.
type zonedLogs struct {
	extent
	offsets []time.Duration
}

// inferZones looks for the zone of each source that has been read as UTC for want of one, and reads it again in that zone.
func (r *resolver) inferZones(zoneless []*columns.Source, clocks map[*columns.Source]clock) {
	zoned := map[machine][]*columns.Source{}
	for _, src := range r.Sources {
		if src.Kind.IsLog() && (clocks[src].zone != nil || !hasWallClocks(src) && src.HasStamps(stamp.Absolute)) {
			zoned[machineOf(src)] = append(zoned[machineOf(src)], src)
		}
	}
	known := map[machine]*zonedLogs{}
	var doubts warnings
	for _, src := range zoneless {
		hints, m := r.zoneHints(src, ownSample), machineOf(src)
		offset, from := hints.Own, "the zoned stamps in the file"
		if !hints.HasOwn {
			offset, from = 0, "the node's other logs"
		}
		switch isPod := src.Pod != "" || src.UID != "" || src.ContainerID != ""; {
		case hints.HasOwn:
		case hints.Apart != 0:
			doubts.add(src, "its times state no zone and are %s from those of the lines inside, so UTC may be wrong; --assume-zone sets it", hints.Apart.Abs())
		case !isPod && len(zoned[m]) > 0: // a container has its own zone, which is nearly always UTC
			if known[m] == nil {
				known[m] = r.readZoned(zoned[m], clocks)
			}
			var doubt string
			if offset, doubt = known[m].zoneFor(r.extentOf(src)); doubt != "" {
				doubts.add(src, "%s; --assume-zone sets it", doubt)
			}
		}
		if name := src.Journal.UnknownZone; offset == 0 && name != "" {
			r.Ledger.Warn(src.File, "the zone "+name+" has several meanings, so UTC was assumed; --assume-zone sets it")
			continue
		} else if offset == 0 {
			r.Ledger.Note(src.File, "no zone stated, UTC assumed")
			continue
		}
		r.Ledger.Note(src.File, "zone "+offsetText(offset)+" taken from "+from)
		c := clocks[src]
		c.zone = time.FixedZone("", int(offset.Seconds()))
		r.resolveStamps(src, &c)
	}
	doubts.write(r.Ledger)
}

func hasWallClocks(src *columns.Source) bool {
	return src.HasStamps(stamp.Yearless) || src.HasStamps(stamp.Zoneless)
}

func offsetText(offset time.Duration) string {
	return time.Time{}.In(time.FixedZone("", int(offset.Seconds()))).Format("-07:00")
}

func (r *resolver) zoneHints(src *columns.Source, lines int) (hints format.ZoneHints) {
	if err := mmap.Guard(func() { hints = format.ZoneHintsOf(src.Data, src.Dialect, lines) }); err != nil {
		r.Ledger.Damaged(src.File, err.Error())
	}
	return hints
}

func (r *resolver) readZoned(sources []*columns.Source, clocks map[*columns.Source]clock) *zonedLogs {
	logs := &zonedLogs{extent: noExtent}
	for i, src := range sources {
		e := r.extentOf(src)
		logs.first, logs.last = min(logs.first, e.first), max(logs.last, e.last)
		if i < mostNeighbours {
			logs.offsets = append(logs.offsets, r.zoneHints(src, neighbourSample).Written...)
		}
		if zone := clocks[src].zone; zone != nil && e != noExtent {
			_, seconds := stamp.Time(e.last).In(zone).Zone()
			logs.offsets = append(logs.offsets, time.Duration(seconds)*time.Second)
		}
	}
	slices.Sort(logs.offsets)
	logs.offsets = slices.DeleteFunc(slices.Compact(logs.offsets), func(offset time.Duration) bool { return offset == 0 })
	return logs
}

// extentOf looks only at the two ends of a source, since a log is in order or nearly so.
func (r *resolver) extentOf(src *columns.Source) extent {
	e := noExtent
	for _, p := range src.Pieces {
		for _, id := range [...]int{p.FirstID, p.EndID() - 1} {
			if p.Count == 0 {
				break
			}
			if t := r.Time.At(uint32(id)); t != stamp.Undated {
				e.first, e.last = min(e.first, t), max(e.last, t)
			}
		}
	}
	return e
}

// zoneFor returns the offset in which a log, whose extent was read as UTC, fits the others best, and any doubt of it.
func (z *zonedLogs) zoneFor(e extent) (best time.Duration, doubt string) {
	if e == noExtent || z.extent == noExtent {
		return 0, ""
	}
	for _, offset := range z.offsets {
		if z.misfit(e, offset) <= z.misfit(e, best) {
			best = offset
		}
	}
	switch ends, starts := time.Duration(e.last-z.last), time.Duration(e.first-z.first); {
	case len(z.offsets) > 1 || len(z.offsets) == 1 && best == 0 && z.misfit(e, 0) > leastShift:
		return best, fmt.Sprintf("its stamps state no zone, and %s was assumed though other logs of its node are in %s",
			offsetText(best), offsetText(z.offsets[slices.IndexFunc(z.offsets, func(o time.Duration) bool { return o != best })]))
	case len(z.offsets) == 0 && isLikeZone(ends) && (isLikeZone(starts) && (ends-starts).Abs() < leastShift || e.first > z.last || e.last < z.first):
		return 0, fmt.Sprintf("its stamps state no zone and stand %s from the other logs of its node, so UTC may be wrong", offsetText(ends.Round(30*time.Minute)))
	}
	return best, ""
}

// misfit measures how badly a log fits the others in a zone. Logs that were collected together end together,
// though a quiet one can end early.
func (z *zonedLogs) misfit(e extent, offset time.Duration) time.Duration {
	const lateWeight = 4
	first, last := e.first-int64(offset), e.last-int64(offset)
	gap := max(0, first-z.last, z.first-last)
	return time.Duration(gap + max(lateWeight*(last-z.last), z.last-last))
}

// isLikeZone reports whether a difference of times is within a few minutes of some zone's offset.
func isLikeZone(d time.Duration) bool {
	const slack = 3 * time.Minute
	return d.Abs() >= leastShift && d.Abs() <= widestShift+slack && (d-d.Round(30*time.Minute)).Abs() <= slack
}
