// Package envelope takes a line out of what a tool has put round it: a log platform's export, a prefix that
// names the pod, or a format that a team describes in its rules file.
//
// Unlike a wrapper, an envelope is decided once for a source, by Detect, so ordinary logs pay nothing for it.
// Every syntax comes down to keys and values, and the one table in keys.go says which key means what.
package envelope

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

// Syntax is how a source divides into envelopes, and an envelope into keys and values.
type Syntax uint8

// The syntaxes.
const (
	None Syntax = iota
	// One envelope on each line.
	Prefix // text before the line
	Team   // a team's regexp, or its keys for JSON lines
	// An export, which a Splitter divides.
	JSON
	CSV
	JournalFields // journalctl -o export and -o verbose
)

// Layout is what holds for all the envelopes of a source. It is plain data; the zero value means no envelopes.
type Layout struct {
	Syntax    Syntax
	Batched   bool        // JSON values hold lists of records
	EndsAtCR  bool        // carriage returns end the rows of CSV
	Prefix    uint8       // index into prefixes
	Separator byte        // of CSV
	DateOrder stamp.Order // of its times
	Name      string      // of the platform, prefix or team's format; "" for an export that no platform is known for
	Header    string      // CSV's first row
	Custom    string      // a Custom, encoded
}

// IsExport reports whether the source is divided by a Splitter, and not into lines.
func (l *Layout) IsExport() bool { return l.Syntax >= JSON }

// String names the layout for people.
func (l *Layout) String() string {
	if l.Custom != "" || !l.IsExport() {
		return l.Name
	}
	return strings.TrimSpace(l.Name + " " + [...]string{JSON: "json", CSV: "csv", JournalFields: "fields"}[l.Syntax])
}

// Role is what a key is for.
type Role uint8

// The roles.
const (
	noRole Role = iota
	Line
	Time
	Level
	Host
	Namespace
	Pod
	UID
	Container
	Program
	Subsystem
	Stream // tells apart writers that the other names do not
	Tag    // CRI's: P where the next line goes on from this one
	Path   // of the file that the line was collected from
	roles
)

// Envelope is what surrounds one line. Any part can be missing.
type Envelope struct {
	Parts        [roles][]byte
	Stamp        stamp.Stamp
	Severity     model.Severity
	UnknownLevel []byte

	ranks [roles]rank
}

// Field is a key and value of an envelope that is none of its parts.
type Field struct {
	model.Field
	Own bool // the program wrote it, and not the platform

	key key
}

// Reader reads envelopes. What it holds is valid until the next Read. The zero value is ready.
type Reader struct {
	Envelope
	KeepFields bool
	Fields     []Field

	layout    Layout
	plan      *plan
	plans     map[Layout]*plan
	rows      *rowReader
	buffer    []byte          // unescaped values
	canonical []byte          // the key that is being walked
	seen      map[string]bool // every key as written, while detecting
}

// plan is what follows from a layout.
type plan struct {
	columns []column
	regexp  *regexp.Regexp
	keys    map[string]key // by canonical name; these outrank the table
	time    stamp.Layout
	levels  map[string]model.Severity
}

// Use sets the layout of the envelopes to come.
func (r *Reader) Use(layout *Layout) {
	if r.plan != nil && r.layout == *layout {
		return
	}
	if r.plans == nil {
		r.plans = map[Layout]*plan{}
	}
	r.layout, r.plan = *layout, r.plans[*layout]
	if r.plan != nil {
		return
	}
	switch {
	case layout.Custom != "":
		r.plan = decodeCustom(layout.Custom)
	case layout.Syntax == Prefix:
		r.plan = &plan{regexp: prefixRegexps[layout.Prefix]()}
	default:
		r.plan = &plan{keys: platformKeys(layout.Name)}
	}
	if layout.Syntax == CSV {
		r.planColumns()
	}
	r.plans[*layout] = r.plan
}

// Read reads one envelope, and reports whether text is one. inherited, which may be nil, is what its batch says.
func (r *Reader) Read(text []byte, inherited *Envelope) (ok bool) {
	r.Envelope, r.Fields, r.buffer = Envelope{}, r.Fields[:0], r.buffer[:0]
	if inherited != nil {
		r.Envelope = *inherited
	}
	switch {
	case r.plan.regexp != nil:
		ok = r.readGroups(text)
	case r.layout.Syntax == CSV:
		ok = r.readRow(text)
	case r.layout.Syntax == JournalFields:
		ok = r.readJournalFields(text)
	default:
		ok = r.readJSON(text)
	}
	r.finish()
	return ok
}

func (r *Reader) finish() {
	r.Parts[Line] = bytes.TrimRight(r.Parts[Line], "\r\n")
	r.takeNamesFromPath()
	r.Fields = slices.DeleteFunc(r.Fields, func(f Field) bool {
		return f.key.role != noRole && f.key.role < Stream && f.key.rank == r.ranks[f.key.role]
	})
}

// offer gives a part its value, unless a better key has given it one.
func (r *Reader) offer(k key, value []byte) {
	if k.role == noRole || k.rank <= r.ranks[k.role] || len(value) == 0 && !k.mayBeEmpty() {
		return
	}
	switch k.role {
	case Time:
		when := r.readTime(value)
		if when.Kind == stamp.None {
			return
		}
		r.Stamp = when
	case Level:
		severity := r.readLevel(k, value)
		if severity == model.Unknown {
			return
		}
		r.Severity = severity
	}
	r.Parts[k.role], r.ranks[k.role] = value, k.rank
}

// keep notes a field, if fields are wanted.
func (r *Reader) keep(name string, k key, value []byte, own bool) {
	own = own || r.layout.Name == "" || r.layout.Custom != ""
	if r.KeepFields && len(value) > 0 && (own || !isBookkeeping(name, k)) {
		r.Fields = append(r.Fields, Field{model.Field{Key: name, Value: scan.View(value)}, own, k})
	}
}

// HasTimeLayout reports whether a team's format says how the times are written.
func (r *Reader) HasTimeLayout() bool { return r.plan.time != stamp.Layout{} }
