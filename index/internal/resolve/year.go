package resolve

import (
	"fmt"
	"math"
	"sync"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

const (
	// collectionSlack allows for zones, and for logs that were written while the bundle was gathered.
	collectionSlack = 2 * dayNanos
	halfYear        = 183 * dayNanos
)

// yearRule gives a yearless stamp the latest year that does not put it after latest, or else counts years from its source's first.
type yearRule struct {
	latest int64
	walk   yearWalk // with --year
}

func notAfter(t time.Time) yearRule {
	return yearRule{latest: min(stamp.Nanos(t), math.MaxInt64-2*halfYear) + collectionSlack}
}

func nearestTo(date int64) yearRule { return yearRule{latest: date + halfYear} }

// shifts returns what moves a yearless midnight into the last two years that could have it.
func (r yearRule) shifts(midnight int64) (later, earlier int64) {
	if r.walk.year != 0 {
		shift := stamp.Nanos(stamp.Time(midnight).AddDate(r.walk.year+r.walk.passed-stamp.PlaceholderYear, 0, 0)) - midnight
		return shift, shift
	}
	const leapDayGap = 8 // years, at most
	var found []int64
	last := stamp.Time(r.latest).Year()
	for year := last; year >= last-2*leapDayGap && len(found) < 2; year-- {
		if t, ok := stamp.InYear(midnight, year); ok {
			found = append(found, t-midnight)
		}
	}
	found = append(found, 0, 0)
	return found[0], found[1]
}

// dateCounts counts full dates by their midnight.
type dateCounts map[int64]int

// dayOfYear is a month and day, as a midnight in stamp.PlaceholderYear.
func dayOfYear(midnight int64) int64 {
	t := stamp.Time(midnight)
	return stamp.Nanos(t.AddDate(stamp.PlaceholderYear-t.Year(), 0, 0))
}

// commonest returns the commonest date that falls on one of the days, or on any day when days is nil.
// A tie goes to the earlier, since a new certificate expires on the same day of a later year.
func (counts dateCounts) commonest(days map[int64]bool) (date int64, ok bool) {
	most := 0
	for d, n := range counts {
		isZeroValue := d < dayNanos // 1970-01-01 is what an unset time prints
		if !isZeroValue && (n > most || n == most && d < date) && (days == nil || days[dayOfYear(d)]) {
			date, most = d, n
		}
	}
	return date, most > 0
}

// bundleDates are the dates of one PATH. Counting them reads all its text, so it is done once, and only if needed.
type bundleDates struct {
	written, stamped dateCounts
	lastChange       int64 // the latest time that an object or an event gives, or 0
}

// chooseYears finds a rule for each source that has yearless stamps.
func (r *resolver) chooseYears() (map[*columns.Source]yearRule, error) {
	if r.opts.Year != 0 {
		return r.rulesEndingIn(r.opts.Year), nil
	}
	rules := map[*columns.Source]yearRule{}
	bundles := map[int]*bundleDates{}
	for _, src := range r.Sources {
		switch {
		case !src.HasStamps(stamp.Yearless):
		case !src.Collected.IsZero():
			rules[src] = notAfter(src.Collected)
		case !src.Journal.End.IsZero():
			rules[src] = notAfter(src.Journal.End)
		default:
			rules[src] = r.inferYear(src, bundles)
		}
	}
	return rules, r.ctx.Err()
}

func (r *resolver) inferYear(src *columns.Source, bundles map[int]*bundleDates) yearRule {
	days := map[int64]bool{}
	for day := range r.stampedDates(src.Pieces, stamp.Yearless) {
		days[day] = true
	}
	if date, ok := r.datesIn(src.Pieces).written.commonest(days); ok {
		r.Ledger.Note(src.File, fmt.Sprintf("year %d taken from dates in the file", stamp.Time(date).Year()))
		return nearestTo(date)
	}
	if bundles[src.Bundle] == nil {
		bundles[src.Bundle] = r.datesOfPath(src.Bundle)
	}
	dates := bundles[src.Bundle]
	if date, ok := dates.written.commonest(days); ok {
		r.Ledger.Note(src.File, fmt.Sprintf("year %d taken from dates in other files", stamp.Time(date).Year()))
		return nearestTo(date)
	}
	if date, ok := dates.stamped.commonest(nil); ok {
		r.Ledger.GuessedYear(src.File, "the dates of other records")
		return nearestTo(date)
	}
	if dates.lastChange > 0 {
		r.Ledger.GuessedYear(src.File, "the dates of objects")
		return r.endingAfter(src, dates.lastChange)
	}
	if src.Modified.Year() <= 1970 { // an archive that keeps no times
		r.Ledger.GuessedYear(src.File, "today's date")
		r.Ledger.NotePassing()
		return notAfter(time.Now())
	}
	r.Ledger.GuessedYear(src.File, "the modification time")
	return notAfter(src.Modified)
}

// endingAfter is for a log beside objects. They can have been unchanged for months when it ends, but it seldom ends long before their last change.
func (r *resolver) endingAfter(src *columns.Source, lastChange int64) yearRule {
	const longestCalm = 300 * dayNanos
	rule := yearRule{latest: min(lastChange, math.MaxInt64-2*halfYear) + longestCalm}
	if written := notAfter(src.Modified); written.latest > lastChange {
		rule.latest = min(rule.latest, written.latest)
	}
	_, end := r.endOf(src, map[*columns.Source]int{})
	shift, earlier := rule.shifts(end - end%dayNanos)
	if end+shift > rule.latest {
		shift = earlier
	}
	return notAfter(stamp.Time(end + shift))
}

func (r *resolver) datesOfPath(path int) *bundleDates {
	var logs []*ingest.Piece // without the objects, since a condition can be years old
	var lastChange int64
	for _, src := range r.Sources {
		if src.Bundle == path && src.Places == nil {
			logs = append(logs, src.Pieces...)
		} else if src.Bundle == path {
			lastChange = max(lastChange, r.lastStatedTime(src))
		}
	}
	dates := r.datesIn(logs)
	dates.lastChange = lastChange
	r.addCreationDates(dates, path)
	return dates
}

// lastStatedTime is for a source made from objects. A time that they do not state may be only their file's.
func (r *resolver) lastStatedTime(src *columns.Source) (last int64) {
	places := src.Places
	for run := range ingest.Runs(src.Pieces...) {
		for _, t := range r.parsed.Stamp.Of(run) {
			if t != stamp.Undated && !places[0].Inferred {
				last = max(last, t)
			}
			places = places[1:]
		}
	}
	return last
}

// addCreationDates counts the days on which the pods that wrote a PATH's logs were made.
func (r *resolver) addCreationDates(dates *bundleDates, path int) {
	writers := map[string]bool{}
	for _, src := range r.Sources {
		if src.Bundle == path && src.UID != "" {
			writers[src.UID] = true
		}
	}
	for _, pod := range r.facts.Pods {
		if !pod.Created.IsZero() && (writers[pod.UID] || writers[pod.ConfigHash]) {
			date := stamp.Nanos(pod.Created.Truncate(24 * time.Hour))
			dates.written[date]++
			dates.lastChange = max(dates.lastChange, date)
		}
	}
}

func (r *resolver) datesIn(pieces []*ingest.Piece) *bundleDates {
	dates := &bundleDates{written: dateCounts{}, stamped: r.stampedDates(pieces, stamp.Zoneless, stamp.Absolute)}
	for date, n := range dates.stamped { // a stamp can be a number, or in a layout that the text scan does not know
		dates.written[date] = n
	}
	var mu sync.Mutex
	parallel.Each(r.ctx, len(pieces), func(_, i int) {
		src, counts := r.byID[pieces[i].SourceID], dateCounts{}
		err := mmap.Guard(func() {
			for date := range stamp.Dates(src.Data[pieces[i].Start:pieces[i].End]) {
				counts[date]++
			}
		})
		if err != nil {
			r.Ledger.Damaged(src.File, err.Error())
		}
		mu.Lock()
		defer mu.Unlock()
		for date, n := range counts {
			dates.written[date] += n
		}
	})
	return dates
}

// stampedDates counts the dates of the records whose stamps, still unresolved, are of the kinds.
func (r *resolver) stampedDates(pieces []*ingest.Piece, kinds ...stamp.Kind) dateCounts {
	var wanted uint8
	for _, kind := range kinds {
		wanted |= 1 << kind
	}
	counts := dateCounts{}
	date, run := int64(0), 0
	for ids := range ingest.Runs(pieces...) {
		flags := r.parsed.Flags.Of(ids)
		for i, t := range r.parsed.Stamp.Of(ids) {
			if wanted&(1<<flags[i].StampKind()) == 0 || t == stamp.Undated {
				continue
			}
			if t-t%dayNanos != date && run > 0 {
				counts[date], run = counts[date]+run, 0
			}
			date, run = t-t%dayNanos, run+1
		}
	}
	if run > 0 {
		counts[date] += run
	}
	return counts
}
