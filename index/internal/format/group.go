package format

import (
	"math"
	"time"

	"braid/model"
)

const (
	// burstGap is how soon after a line an unindented line with no header must come to continue it.
	burstGap = 10 * int64(time.Millisecond)
	// traceGap is the same for indented lines and stack traces. It spans a tick of a whole-second stamp.
	traceGap = 2 * int64(time.Second)
	// streamMemory is how many lines of other streams can stand between two lines of one record.
	// Having a bound is what lets Cut prove a boundary safe from the lines near it.
	streamMemory = 256
	// minEntryIndent is less than the width of any journal prefix.
	minEntryIndent = 16
)

// trail is the last that was seen of a stream: the lines of one process, or one pipe of a container.
type trail struct {
	lineNumber int
	outer      Stamp
	kind       wrapperKind
	partial    bool
}

func (t *trail) note(l *line, lineNumber int) {
	t.lineNumber = lineNumber
	if l.kind != noWrapper || l.form != undeclared && !t.indents(l) {
		t.outer, t.kind, t.partial = l.outer, l.kind, l.partial
	}
}

// indents reports whether l is a further line of the journal entry that t saw last.
func (t *trail) indents(l *line) bool {
	return t.kind == journalWrapper && l.kind == noWrapper && l.indent >= minEntryIndent
}

// owns reports whether l, having no wrapper to name its stream, belongs to the stream of the line before it.
func (t *trail) owns(l *line) bool {
	return l.kind == noWrapper && l.host == nil && (l.form == undeclared || l.indent > 0 && t.kind != noWrapper)
}

// gap is the time from the stream's last line to l, and 0 where they have no stamps to tell.
func (t *trail) gap(l *line) int64 {
	if l.outer.Kind == NoStamp || t.outer.Kind == NoStamp {
		return 0
	}
	return max(l.outer.Nanos-t.outer.Nanos, t.outer.Nanos-l.outer.Nanos)
}

// reach is the greatest gap over which l can continue a record, whatever that record is, and -1 if it cannot.
// It must allow all that openRecord.continues does, apart from partial lines.
func (l *line) reach() int64 {
	switch {
	case l.kind == sliceWrapper:
		return -1
	case l.blank || l.indent > 0 && l.form != undeclared:
		return math.MaxInt64
	case l.form == klogForm || l.form != undeclared && l.kind == noWrapper:
		return -1
	case l.form != undeclared:
		return 0
	case l.indent > 0 || tracePartOf(l.payload) != notTrace:
		return traceGap
	}
	return burstGap
}

// openRecord is what decides whether a stream's next line continues its last record.
type openRecord struct {
	form       form
	severity   model.Severity
	inBlock    bool // between klog's key=< and >
	inTrace    bool
	afterBlank bool
}

func (r *openRecord) start(l *line) {
	r.form, r.severity, r.inBlock, r.afterBlank = l.form, l.severity, l.form == klogForm && opensBlock(l.payload), false
	r.inTrace = l.form == undeclared && tracePartOf(l.payload) == traceHeading
}

// continues reports whether l, which is not blank, is part of the record.
func (r *openRecord) continues(t *trail, l *line) bool {
	switch {
	case l.kind == sliceWrapper || t.kind == sliceWrapper:
		return false
	case t.partial && l.kind == t.kind, t.indents(l):
		return true
	case l.form != undeclared:
		// Copied text has lost a block's indent, but the journal gave all its lines one stamp.
		return r.inBlock && (l.indent > 0 || l.form != klogForm && l.kind != noWrapper && t.gap(l) == 0)
	case r.form >= logfmtForm || t.gap(l) > traceGap || l.kind != noWrapper && l.kind != t.kind:
		return false
	case l.kind == noWrapper && isMarker(l.payload):
		return false
	}
	paragraphEnded := r.afterBlank && l.kind == noWrapper
	if l.indent > 0 {
		return !paragraphEnded || r.inBlock || r.inTrace
	}
	switch tracePartOf(l.payload) {
	case traceHeading:
		if r.inTrace || r.severity == model.Unknown || r.severity >= model.Warning {
			return true
		}
	case traceFrame:
		if (r.inTrace || r.severity >= model.Warning) && !paragraphEnded {
			return true
		}
	}
	inBurst := l.kind == t.kind && t.gap(l) <= burstGap && !paragraphEnded
	return inBurst && (r.form == klogForm || r.form == panicForm && !r.inTrace && !r.afterBlank)
}

// extend notes that l has been added to the record.
func (r *openRecord) extend(l *line) {
	r.afterBlank = false
	switch {
	case r.form != klogForm:
	case !r.inBlock:
		r.inBlock = l.indent == 0 && opensBlock(l.payload)
	case closesBlock(l.payload):
		r.inBlock = opensBlock(l.payload)
	}
	if !r.inTrace && l.indent == 0 {
		r.inTrace = tracePartOf(l.payload) == traceHeading
	}
}
