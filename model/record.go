// Package model is braid's vocabulary: records, severities, pods, sources and queries. It does no I/O.
package model

import (
	"slices"
	"strings"
	"time"
)

// FormatVersion is the value of the "braid" key in exported records and in reports.
const FormatVersion = 1

// TimeLayout is how a time is written for programs. It is always applied to UTC.
const TimeLayout = "2006-01-02T15:04:05.000000000Z"

// Record is one log entry, of one or more lines. A string that is not known is empty.
type Record struct {
	Time         time.Time     // UTC; zero in a file with no stamp at all
	TimeInferred bool          // the record has no stamp and borrows a neighbour's
	Shift        time.Duration // what was added to the time, to correct its node's clock

	Node string
	// The pod that wrote the record, or else the pod that it is about.
	Namespace, Pod, PodUID, Container string

	Component string // the program
	Subsystem string // klog's source file without ".go", or the logger's name
	Severity  Severity
	Caller    string // file.go:line

	// Message is Text followed by the fields as key=value. Lines are joined by "\n".
	Message string
	// Text is what the program said, without its fields.
	Text string
	// Fields are the payload's own keys in their order, less its time, level, message, logger and caller.
	Fields []Field

	Source string // path within the bundle
	Line   int    // 1-based line on which the record starts
	Offset int64  // byte at which the record starts
	Raw    string // the record's lines as they stand in the source; not always UTF-8

	Kind Kind
}

// Field is one key of a structured payload. A string value is unescaped; nested JSON is kept as written.
type Field struct{ Key, Value string }

// Field returns the value of the first field named key.
func (r *Record) Field(key string) (value string, ok bool) {
	for _, f := range r.Fields {
		if f.Key == key {
			return f.Value, true
		}
	}
	return "", false
}

// Clone returns a copy that shares no memory with the buffers of the reader that produced r.
func (r *Record) Clone() Record {
	c := *r
	for _, s := range []*string{
		&c.Node, &c.Namespace, &c.Pod, &c.PodUID, &c.Container, &c.Component, &c.Subsystem,
		&c.Caller, &c.Message, &c.Text, &c.Source, &c.Raw,
	} {
		*s = strings.Clone(*s)
	}
	c.Fields = slices.Clone(r.Fields)
	for i, f := range c.Fields {
		c.Fields[i] = Field{strings.Clone(f.Key), strings.Clone(f.Value)}
	}
	return c
}
