package complaint

import (
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

// A program seldom fails in one line. It gives its reason, each caller adds that it failed too, and a script
// reports the exit; or it says what failed first, and why on the next line. So an error that gives no
// reason is read with its neighbours in the same log. The less it says, the further back the search goes.

const (
	// near and far are how many records before a plain error, and before an announcement, are read.
	near, far = 3, 15
	// longestPassage also counts the lines between those that have no level, such as a stack's.
	longestPassage = 60
	// following is how many are read after either.
	following = 6
	// sameBreath is how long before a plain error its reason may have been logged.
	sameBreath = 5 * time.Second
	// givingUp is how long a program may retry before it announces that it has failed.
	givingUp = 5 * time.Minute
	// longestWalk bounds the rows of other logs that are stepped over.
	longestWalk = 5000
)

// Passage is an error, read with the records around it.
type Passage struct {
	Point string    // the part that tells most
	Row   index.Row // its record
	Text  string    // the point and the error itself, in the order of the log
}

// Around reads the error at row with its neighbours.
func Around(at *matching.Cursor, set *rules.Set, row index.Row) Passage {
	text := Of(at.At(row), set)
	own, worth := Passage{text, row, text}, WorthOf(set, text)
	if worth == Reason && !isOpen(text) {
		return own
	}
	for _, next := range neighbours(at, row, +1, following, sameBreath) {
		more := Of(at.At(next), set)
		if at.Header().Severity != model.Unknown && at.Header().Severity < model.Error || stackFrame.MatchString(more) {
			break
		}
		if WorthOf(set, more) == Reason || isOpen(text) && saysSomething(set, more) {
			whole := Clip(join(text, more))
			return Passage{whole, row, whole}
		}
	}
	most, within := near, sameBreath
	if worth == Announcement {
		most, within = far, givingUp
	}
	best, unbroken := own, true
	for _, earlier := range neighbours(at, row, -1, longestPassage, within) {
		said, severity := Of(at.At(earlier), set), at.Header().Severity
		isError := slices.ContainsFunc(set.LastWords, at.Holds)
		if isError || severity != model.Unknown {
			most--
		}
		if most < 0 {
			break
		}
		unbroken = unbroken && (isError || severity == model.Unknown || severity == model.Warning)
		found := Passage{said, earlier, Clip(said + " … " + text)}
		switch its := WorthOf(set, said); {
		case its == Announcement || IsHarmless(at, set):
		case its == Reason && (isError && (unbroken || worth == Announcement) || unbroken && worth == Announcement):
			return found
		case its == Plain && worth == Announcement && isError && (unbroken || best == own):
			best = found
		}
	}
	return best
}

// neighbours lists the nearest records of the same log and program, in one direction.
func neighbours(at *matching.Cursor, row, step index.Row, most int, within time.Duration) (rows []index.Row) {
	from := at.Index.Header(row)
	for i, next := 0, row+step; i < longestWalk && len(rows) < most && next >= 0 && int(next) < at.Index.Len(); i, next = i+1, next+step {
		h := at.Index.Header(next)
		if !h.Time.IsZero() && !from.Time.IsZero() && h.Time.Sub(from.Time).Abs() > within {
			break
		}
		if h.Source == from.Source && h.Kind == model.KindLog && h.Node == from.Node && h.Component == from.Component && h.Pod == from.Pod {
			rows = append(rows, next)
		}
	}
	return rows
}
