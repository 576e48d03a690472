package resolve

import (
	"slices"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
)

// yearWalk counts the New Years that a source's yearless stamps pass, in the order of the file.
type yearWalk struct {
	year     int
	passed   int // less those that it stepped back over, as merged journals do
	previous int64
	started  bool
}

// step returns the year of the next stamp.
func (w *yearWalk) step(yearless int64) int {
	const nearlyYear = 330 * dayNanos // a log that jumps so far ahead has its newest lines first
	switch ahead := yearless - w.previous; {
	case !w.started:
	case ahead < -halfYear:
		w.passed++
	case ahead > nearlyYear || ahead > halfYear && w.passed > 0:
		w.passed--
	}
	w.previous, w.started = yearless, true
	return w.year + w.passed
}

// rulesEndingIn gives each source the year in which it starts, where the logs of each PATH end in lastYear.
//
//	Dec 31 ... Jan 1    starts in the year before
//	Dec 20 ... Dec 28   is in the year before too, if another log of its PATH ends in January
func (r *resolver) rulesEndingIn(lastYear int) map[*columns.Source]yearRule {
	rules, ends := map[*columns.Source]yearRule{}, map[*columns.Source]int64{}
	endsByPath, leapDays := map[int][]int64{}, map[*columns.Source]int{}
	for _, src := range r.Sources {
		if src.HasStamps(stamp.Yearless) {
			passed, end := r.endOf(src, leapDays)
			rules[src], ends[src] = yearRule{walk: yearWalk{year: lastYear - passed}}, end
			endsByPath[src.Bundle] = append(endsByPath[src.Bundle], end)
		}
	}
	newYears := map[int]int64{} // by PATH: logs that end from this day on do so in the year before
	for path, days := range endsByPath {
		slices.Sort(days)
		for i := range days[1:] {
			if days[i+1]-days[i] > halfYear {
				newYears[path] = days[i+1]
			}
		}
	}
	for src, rule := range rules {
		if day, ok := newYears[src.Bundle]; ok && ends[src] >= day {
			rule.walk.year--
			rules[src] = rule
		}
	}
	var impossible warnings
	for _, src := range r.Sources {
		passed, found := leapDays[src]
		year := rules[src].walk.year + passed
		if _, exists := stamp.InYear(leapDay, year); found && !exists {
			impossible.add(src, "it has stamps of February 29, which %d does not have, so they stand on March 1; check --year", year)
		}
	}
	impossible.write(r.Ledger)
	return rules
}

var leapDay = stamp.Nanos(time.Date(stamp.PlaceholderYear, time.February, 29, 0, 0, 0, 0, time.UTC))

// endOf returns the latest yearless stamp of a source, and the New Years between its first and that.
// It notes in leapDays the New Years before a stamp of February 29.
func (r *resolver) endOf(src *columns.Source, leapDays map[*columns.Source]int) (passed int, end int64) {
	var w yearWalk
	for run := range ingest.Runs(src.Pieces...) {
		flags := r.parsed.Flags.Of(run)
		for i, t := range r.parsed.Stamp.Of(run) {
			if flags[i].StampKind() != stamp.Yearless {
				continue
			}
			n := w.step(t)
			if n > passed || n == passed && t > end {
				passed, end = n, t
			}
			if leapDay <= t && t < leapDay+dayNanos {
				leapDays[src] = n
			}
		}
	}
	return passed, end
}
