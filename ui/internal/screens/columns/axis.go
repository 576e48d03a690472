package columns

import (
	"cmp"
	"math"
	"sort"
	"time"

	"braid/index"
)

// place is a line of the shared axis.
//
// By the clock, each record is a step of its own, so none stands above an earlier one. Aligned on
// an anchor, a step is a second, and each column lists its records of that second from the same
// line down. Otherwise three boots that differ by milliseconds would follow each other in blocks
// of hundreds of lines, and never stand side by side.
type place struct {
	step int64
	line int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.step, q.step), cmp.Compare(p.line, q.line))
}

const undatedStep = math.MaxInt64 - 1

func (l *layout) stepOf(c *column, row index.Row) int64 {
	if !l.aligned {
		return int64(row)
	}
	t := l.view.Index.Header(row).Time
	if t.IsZero() {
		return undatedStep
	}
	second := t.Add(-time.Duration(c.origin.Nanosecond())).Unix() - c.origin.Unix()
	if second > 0 && second <= l.grace {
		return 0
	}
	return second
}

// allowGrace stretches the anchor's step where one column fills a screen in it, and another has not
// got going yet. A program that takes a second longer to start would else begin screens further down.
func (l *layout) allowGrace() {
	const screenful, mostSeconds = 20, 5
	var burst bool
	var slowest int64
	for _, c := range l.columns {
		first, end := l.start(c, 0), l.start(c, 1)
		burst = burst || end-first > screenful
		if c.anchored && end-first <= 1 && end < c.records {
			if wait := l.stepOf(c, c.rows.Row(end)); wait <= mostSeconds {
				slowest = max(slowest, wait)
			}
		}
	}
	if burst {
		l.grace = slowest
	}
}

// start is the index of the column's first record at or after the step.
func (l *layout) start(c *column, step int64) int {
	if !l.aligned {
		return c.rows.Rank(index.Row(step))
	}
	return sort.Search(c.records, func(i int) bool { return l.stepOf(c, c.rows.Row(i)) >= step })
}

func (l *layout) placeOf(row index.Row) place {
	c := l.columns[l.columnOf(row)]
	step := l.stepOf(c, row)
	return place{step, c.rows.Rank(row) - l.start(c, step)}
}

// near returns the column's record on the line at p (0), or its first after (1) or last before (-1) that line.
func (l *layout) near(c *column, p place, side int) (index.Row, bool) {
	at, end := l.start(c, p.step)+p.line, l.start(c, p.step+1)
	switch {
	case side > 0:
		at = min(at+1, end)
	case side < 0:
		at = min(at, end) - 1
	case at >= end:
		return 0, false
	}
	if at < 0 || at >= c.records {
		return 0, false
	}
	return c.rows.Row(at), true
}
