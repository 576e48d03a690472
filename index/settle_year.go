package index

import (
	"fmt"
	"math"
	"sync"
	"time"

	"braid/index/internal/format"
	"braid/index/internal/mmap"
	"braid/index/internal/parallel"
)

const (
	// collectionSlack allows for zones, and for logs that were written while the bundle was gathered.
	collectionSlack = 2 * dayNanos
	halfYear        = 183 * dayNanos
)

// yearRule gives a yearless stamp the latest year that does not put it after latest, or else a fixed year.
type yearRule struct {
	latest int64
	fixed  int
}

func notAfter(t time.Time) yearRule {
	return yearRule{latest: min(toNanos(t), math.MaxInt64-2*halfYear) + collectionSlack}
}

func nearestTo(date int64) yearRule { return yearRule{latest: date + halfYear} }

// shifts returns what moves a yearless midnight into the last two years that could have it.
func (r yearRule) shifts(midnight int64) (later, earlier int64) {
	if r.fixed != 0 {
		shift := toNanos(toTime(midnight).AddDate(r.fixed-format.PlaceholderYear, 0, 0)) - midnight
		return shift, shift
	}
	const leapDayGap = 8 // years, at most
	var found []int64
	last := toTime(r.latest).Year()
	for year := last; year >= last-2*leapDayGap && len(found) < 2; year-- {
		if t, ok := format.InYear(midnight, year); ok {
			found = append(found, t-midnight)
		}
	}
	found = append(found, 0, 0)
	return found[0], found[1]
}

// dateCounts counts full dates by their midnight.
type dateCounts map[int64]int

// dayOfYear is a month and day, as a midnight in format.PlaceholderYear.
func dayOfYear(midnight int64) int64 {
	t := toTime(midnight)
	return toNanos(t.AddDate(format.PlaceholderYear-t.Year(), 0, 0))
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
type bundleDates struct{ written, stamped dateCounts }

// chooseYears finds a rule for each source that has yearless stamps.
func (s *settler) chooseYears() (map[*source]yearRule, error) {
	rules := map[*source]yearRule{}
	bundles := map[int]*bundleDates{}
	for _, src := range s.sources {
		switch {
		case !src.has(format.Yearless):
		case s.opts.Year != 0:
			rules[src] = yearRule{fixed: s.opts.Year}
		case !src.Collected.IsZero():
			rules[src] = notAfter(src.Collected)
		case !src.journal.End.IsZero():
			rules[src] = notAfter(src.journal.End)
		default:
			rules[src] = s.inferYear(src, bundles)
		}
	}
	return rules, s.ctx.Err()
}

func (s *settler) inferYear(src *source, bundles map[int]*bundleDates) yearRule {
	days := map[int64]bool{}
	for day := range s.stampedDates(src.pieces, format.Yearless) {
		days[day] = true
	}
	if date, ok := s.datesIn(src.pieces).written.commonest(days); ok {
		s.ledger.note(src.File, fmt.Sprintf("year %d taken from dates in the file", toTime(date).Year()))
		return nearestTo(date)
	}
	if bundles[src.Bundle] == nil {
		var pieces []*piece
		for _, p := range s.inOrder {
			if s.byID[p.source].Bundle == src.Bundle {
				pieces = append(pieces, p)
			}
		}
		bundles[src.Bundle] = s.datesIn(pieces)
		s.addCreationDates(bundles[src.Bundle], src.Bundle)
	}
	dates := bundles[src.Bundle]
	if date, ok := dates.written.commonest(days); ok {
		s.ledger.note(src.File, fmt.Sprintf("year %d taken from dates in other files", toTime(date).Year()))
		return nearestTo(date)
	}
	if date, ok := dates.stamped.commonest(nil); ok {
		s.ledger.guessedYear(src.File, "the dates of other records")
		return nearestTo(date)
	}
	if src.Modified.Year() <= earliestYear {
		s.ledger.guessedYear(src.File, "today's date")
		return notAfter(time.Now())
	}
	s.ledger.guessedYear(src.File, "the modification time")
	return notAfter(src.Modified)
}

// addCreationDates counts the days on which the pods that wrote a PATH's logs were made.
func (s *settler) addCreationDates(dates *bundleDates, path int) {
	writers := map[string]bool{}
	for _, src := range s.sources {
		if src.Bundle == path && src.UID != "" {
			writers[src.UID] = true
		}
	}
	for _, pod := range s.facts.Pods {
		if !pod.Created.IsZero() && (writers[pod.UID] || writers[pod.ConfigHash]) {
			date := toNanos(pod.Created.Truncate(24 * time.Hour))
			dates.written[date]++
			dates.stamped[date]++
		}
	}
}

func (s *settler) datesIn(pieces []*piece) *bundleDates {
	dates := &bundleDates{written: dateCounts{}, stamped: s.stampedDates(pieces, format.Zoneless, format.Absolute)}
	for date, n := range dates.stamped { // a stamp can be a number, or in a layout that the text scan does not know
		dates.written[date] = n
	}
	var mu sync.Mutex
	parallel.Each(s.ctx, len(pieces), func(_, i int) {
		src, counts := s.byID[pieces[i].source], dateCounts{}
		err := mmap.Guard(func() {
			for date := range format.Dates(src.Data[pieces[i].Start:pieces[i].End]) {
				counts[date]++
			}
		})
		if err != nil {
			s.ledger.damaged(src.File, err.Error())
		}
		mu.Lock()
		defer mu.Unlock()
		for date, n := range counts {
			dates.written[date] += n
		}
	})
	return dates
}

// stampedDates counts the dates of the records whose stamps, still unsettled, are of the kinds.
func (s *settler) stampedDates(pieces []*piece, kinds ...format.StampKind) dateCounts {
	var wanted uint8
	for _, kind := range kinds {
		wanted |= 1 << kind
	}
	counts := dateCounts{}
	date, run := int64(0), 0
	for st := range s.stretches(pieces...) {
		for i := st.from; i < st.to; i++ {
			t := st.time[i]
			if wanted&(1<<st.state[i].stampKind()) == 0 || t == format.Undated {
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
