package histogram

import (
	"time"

	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// axis is equal stretches of time, one for each cell.
type axis struct {
	start time.Time
	step  time.Duration
	bins  int
}

// newAxis covers first to last. Its bounds are whole seconds or milliseconds, so a range makes a short query.
func newAxis(first, last time.Time, bins int) axis {
	unit := time.Millisecond
	if last.Sub(first) >= time.Duration(bins)*5*time.Second {
		unit = time.Second
	}
	start := first.Truncate(unit)
	return axis{start, (last.Sub(start) / time.Duration(bins)).Truncate(unit) + unit, bins}
}

// at is the start of a bin.
func (a axis) at(bin int) time.Time { return a.start.Add(time.Duration(bin) * a.step) }

// binOf returns the bin that holds t: -1 or bins where t is off either end.
func (a axis) binOf(t time.Time) int {
	if t.Before(a.start) {
		return -1
	}
	return int(min(t.Sub(a.start)/a.step, time.Duration(a.bins)))
}

func (a axis) holds(bin int) bool { return bin >= 0 && bin < a.bins }

func (a axis) clamp(bin int) int { return max(0, min(bin, a.bins-1)) }

var tickSteps = []time.Duration{
	10 * time.Millisecond, 100 * time.Millisecond, 500 * time.Millisecond,
	time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 15 * time.Second, 30 * time.Second,
	time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute,
	time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour, day, 2 * day, 7 * day, 28 * day,
}

const day = 24 * time.Hour

// drawLabels writes round times, each starting at the cell that holds it.
func (a axis) drawLabels(l *paint.Line, clock session.Clock) {
	const leastCells = 11
	tick := leastCells * a.step
	for _, round := range tickSteps {
		if round >= tick {
			tick = round
			break
		}
	}
	_, east := clock.In(a.start).Zone()
	shift := time.Duration(east) * time.Second
	left := l.Left()
	for t := a.start.Add(shift + tick - 1).Truncate(tick).Add(-shift); a.binOf(t) < a.bins && tick > 0; t = t.Add(tick) {
		label := "╵" + clock.Format(t, tickLayout(clock.In(t), tick))
		if l.Space(a.binOf(t) - (left - l.Left())); len(label)-len("╵") >= l.Left() {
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
