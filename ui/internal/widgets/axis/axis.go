// Package axis divides a stretch of time into cells, and labels them.
package axis

import (
	"time"

	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// Axis is equal stretches of time, one for each cell.
type Axis struct {
	Start time.Time
	Step  time.Duration
	Bins  int
}

// New covers first to last. Its bounds are whole seconds or milliseconds, so a range makes a short query.
func New(first, last time.Time, bins int) Axis {
	unit := time.Millisecond
	if last.Sub(first) >= time.Duration(bins)*5*time.Second {
		unit = time.Second
	}
	start := first.Truncate(unit)
	return Axis{start, (last.Sub(start) / time.Duration(bins)).Truncate(unit) + unit, bins}
}

// At is the start of a bin.
func (a Axis) At(bin int) time.Time { return a.Start.Add(time.Duration(bin) * a.Step) }

// BinOf returns the bin that holds t: -1 or bins where t is off either end.
func (a Axis) BinOf(t time.Time) int {
	if t.Before(a.Start) {
		return -1
	}
	return int(min(t.Sub(a.Start)/a.Step, time.Duration(a.Bins)))
}

// Holds reports whether the bin is on the axis.
func (a Axis) Holds(bin int) bool { return bin >= 0 && bin < a.Bins }

// Clamp returns the nearest bin that is on the axis.
func (a Axis) Clamp(bin int) int { return max(0, min(bin, a.Bins-1)) }

var tickSteps = []time.Duration{
	10 * time.Millisecond, 100 * time.Millisecond, 500 * time.Millisecond,
	time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 15 * time.Second, 30 * time.Second,
	time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute,
	time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour, day, 2 * day, 7 * day, 28 * day,
}

const day = 24 * time.Hour

// DrawLabels writes round times, each starting at the cell that holds it.
func (a Axis) DrawLabels(l *paint.Line, clock session.Clock) {
	const leastCells = 11
	tick := leastCells * a.Step
	for _, round := range tickSteps {
		if round >= tick {
			tick = round
			break
		}
	}
	_, east := clock.In(a.Start).Zone()
	shift := time.Duration(east) * time.Second
	left := l.Left()
	for t := a.Start.Add(shift + tick - 1).Truncate(tick).Add(-shift); a.BinOf(t) < a.Bins && tick > 0; t = t.Add(tick) {
		label := "╵" + clock.Format(t, tickLayout(clock.In(t), tick))
		if l.Space(a.BinOf(t) - (left - l.Left())); len(label)-len("╵") >= l.Left() {
			return
		}
		l.Add(paint.Faint, label)
	}
}

func tickLayout(t time.Time, tick time.Duration) string {
	switch hour, minute, _ := t.Clock(); {
	case tick > 7*day:
		return time.DateOnly
	case tick < time.Second:
		return "04:05.000"
	case tick < time.Minute:
		return time.TimeOnly
	case tick >= day || hour == 0 && minute == 0:
		return "Jan 02"
	}
	return "15:04"
}
