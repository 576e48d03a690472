package format

import (
	"math"
	"time"

	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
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
	outer      stamp.Stamp
	kind       wrapper.Kind
	partial    bool
}

func (t *trail) note(l *line, lineNumber int) {
	t.lineNumber = lineNumber
	if l.Kind != wrapper.None || l.hasHeader() && !t.indents(l) {
		t.outer, t.kind, t.partial = l.Outer, l.Kind, l.Partial
	}
}

// indents reports whether l is a further line of the journal entry that t saw last.
func (t *trail) indents(l *line) bool {
	return t.kind == wrapper.Journal && l.Kind == wrapper.None && l.Indent >= minEntryIndent
}

// owns reports whether l, having no wrapper to name its stream, belongs to the stream of the line before it.
func (t *trail) owns(l *line) bool {
	return l.Kind == wrapper.None && l.Host == nil && l.Program == nil && l.writerKey == 0 && (!l.hasHeader() || l.Indent > 0 && t.kind != wrapper.None)
}

// gap is the time from the stream's last line to l, and 0 where they have no stamps to tell.
func (t *trail) gap(l *line) int64 {
	if l.Outer.Kind == stamp.None || t.outer.Kind == stamp.None {
		return 0
	}
	return max(l.Outer.Nanos-t.outer.Nanos, t.outer.Nanos-l.Outer.Nanos)
}

// reach is the greatest gap over which l can continue a record, whatever that record is, and -1 if it cannot.
// It must allow all that openRecord.continues does, apart from partial lines.
func (l *line) reach() int64 {
	switch {
	case l.Kind == wrapper.Slice:
		return -1
	case l.Blank || l.Indent > 0 && l.hasHeader():
		return math.MaxInt64
	case l.Grouping == payload.WithBursts || l.hasHeader() && l.Kind == wrapper.None:
		return -1
	case l.hasHeader():
		return 0
	case l.Indent > 0 || payload.TracePartOf(l.Payload) != payload.NotTrace:
		return traceGap
	}
	return burstGap
}

// openRecord is what decides whether a stream's next line continues its last record.
type openRecord struct {
	grouping   payload.Grouping
	severity   model.Severity
	inBlock    bool // between klog's key=< and >
	inTrace    bool
	afterBlank bool
	trace      traceState // means nothing unless inTrace
}

// traceState is how far into a stack trace a record is.
type traceState uint8

const (
	inFrames      traceState = iota
	inJavaMessage            // after an exception's name, until its first frame
	inPythonHeading
	inPythonFrames // the next unindented line names the exception
	inPythonMessage
)

func (r *openRecord) start(l *line) {
	r.grouping, r.severity, r.inBlock, r.afterBlank = l.Grouping, l.Severity, l.Grouping == payload.WithBursts && logfmt.OpensBlock(l.Payload), false
	if r.inTrace = false; !l.hasHeader() {
		r.followTrace(l)
	}
}

// continues reports whether l, which is not blank, is part of the record.
func (r *openRecord) continues(t *trail, l *line) bool {
	switch {
	case l.Kind == wrapper.Slice || t.kind == wrapper.Slice:
		return false
	case t.partial && l.Kind == t.kind, t.indents(l):
		return true
	case l.hasHeader():
		// Copied text has lost a block's indent, but the journal gave all its lines one stamp.
		return r.inBlock && (l.Indent > 0 || l.Grouping != payload.WithBursts && l.Kind != wrapper.None && t.gap(l) == 0)
	case r.grouping == payload.Alone || t.gap(l) > traceGap || l.Kind != wrapper.None && l.Kind != t.kind:
		return false
	case l.Kind == wrapper.None && wrapper.IsMarker(l.Payload):
		return false
	}
	paragraphEnded := r.afterBlank && l.Kind == wrapper.None
	if l.Indent > 0 {
		return !paragraphEnded || r.inBlock || r.inTrace
	}
	part := payload.TracePartOf(l.Payload)
	if part != payload.NotTrace && r.inTrace && r.trace == inPythonFrames && !paragraphEnded {
		return true
	}
	switch part {
	case payload.TraceHeading, payload.TracePython:
		if r.inTrace || r.severity == model.Unknown || r.severity >= model.Warning {
			return true
		}
	case payload.TraceFrame, payload.TraceException:
		if (r.inTrace || r.severity >= model.Warning) && !paragraphEnded {
			return true
		}
	}
	inBurst := l.Kind == t.kind && t.gap(l) <= burstGap && !paragraphEnded
	inMessage := r.inTrace && (r.trace == inJavaMessage || r.trace == inPythonMessage && (l.Kind != wrapper.None || payload.IsExceptionDetail(l.Payload)))
	takesBursts := r.grouping == payload.WithBursts && (l.Kind != wrapper.Envelope || r.inBlock) // a platform has already divided its records
	return inBurst && (inMessage || takesBursts || r.grouping == payload.WithCrash && !r.inTrace && !r.afterBlank)
}

// extend notes that l has been added to the record.
func (r *openRecord) extend(l *line) {
	r.afterBlank = false
	switch {
	case r.grouping != payload.WithBursts:
	case !r.inBlock:
		r.inBlock = l.Indent == 0 && logfmt.OpensBlock(l.Payload)
	case logfmt.ClosesBlock(l.Payload):
		r.inBlock = logfmt.OpensBlock(l.Payload)
	}
	r.followTrace(l)
}

// followTrace notes what a line of the record says of its stack trace.
func (r *openRecord) followTrace(l *line) {
	if !r.inTrace {
		r.trace = inFrames
	}
	if l.Indent > 0 {
		switch r.trace {
		case inJavaMessage:
			r.trace = inFrames
		case inPythonHeading:
			r.trace = inPythonFrames
		}
		return
	}
	switch part := payload.TracePartOf(l.Payload); {
	case part == payload.TracePython:
		r.inTrace, r.trace = true, inPythonHeading
	case r.trace == inPythonFrames:
		r.trace = inPythonMessage
	case part == payload.TraceException && r.trace != inPythonMessage, part == payload.TraceHeading && scan.HasPrefix(l.Payload, "Caused by"):
		r.inTrace, r.trace = true, inJavaMessage
	case part == payload.TraceHeading:
		r.inTrace, r.trace = true, inFrames
	}
}
