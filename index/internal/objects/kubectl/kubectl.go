// Package kubectl reads the text of `kubectl describe` and `kubectl get` back into partial objects.
//
// That text was made for people, and people pass it on: under a prompt, in a Markdown fence, between prose and logs,
// often with its spaces squeezed out by a web page. So nothing here trusts a file as a whole. The parser walks the
// lines, and takes a stretch of them only when it has the shape of a description or a table of some kind of object.
// Every other line is left to the caller.
//
//	$ kubectl get pods -n shop                      the command gives the namespace
//	NAME     READY   STATUS             RESTARTS   AGE      the columns give the kind
//	cart-0   0/1     CrashLoopBackOff   7          3m       {"kind": "Pod", "metadata": {"name": "cart-0", ...
package kubectl

import (
	"bytes"
	"time"
)

// Hint is what a file's path says of its text. Any field can be empty.
type Hint struct {
	Kind, Namespace string
	File            string // collectors name a file after the command that wrote it
}

// Result is all that a text holds.
type Result struct {
	Objects []Object // in the order of the text; a description comes before its events
	Lists   []List
	Covered []Span // the whole lines that became objects, in order

	Latest  time.Time // the latest moment that the text dates, so it was printed no earlier
	Printed time.Time // when it was printed, where it gives both the time and the age of something; else zero
}

// Span is a range of bytes in the text.
type Span struct{ Start, End int }

// Object is a description, a row of a table, or an event in either.
type Object struct {
	JSON       []byte // as the API would give it, less what the text does not say; no time in it comes from an age
	Start, End int    // its text, without the final newline
	Line       int    // newlines before Start
	Row        bool   // it is from a table, so it says less than a description of the same object
	Cells      []Cell // a row as it was printed

	HasAge   bool
	Age      time.Duration // a row's AGE, or how long ago an event was last seen
	FirstAge time.Duration // how long ago an event was first seen; zero if not given

	Terminating    bool
	TerminatingFor time.Duration // since its deletionTimestamp; zero if not given
}

// Cell is one value of a row.
type Cell struct{ Header, Value string }

// List says that the text lists every object of a kind, so one that is absent does not exist.
type List struct {
	Kind, Namespace string
	AllNamespaces   bool
}

// Looks reports whether the start of a text holds kubectl's output, and so whether Parse is worth calling on all of it.
func Looks(head []byte) bool {
	if bytes.Contains(head, []byte(noResources)) {
		return true
	}
	p := newParser(head, Hint{})
	for l := p.firstLine(); l.exists(); l = p.after(l) {
		if _, isCommand := parseCommand(l.text); isCommand || p.startsDescription(l) || tableUnder(l) != nil || tableOfRow(l) != nil {
			return true
		}
	}
	return false
}

// MayBeIn is a quicker and looser test than Looks, for all of a text: whether it has a word that most output has.
func MayBeIn(text []byte) bool {
	for _, word := range [...]string{"\nName: ", "Annotations: ", "\nNAME", " AGE", " SINCE", "LAST SEEN", "Events:", " describe "} {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// Parse finds the descriptions and tables in a text. What it gives shares no memory with the text.
func Parse(text []byte, hint Hint) Result {
	p := newParser(text, hint)
	for l := p.firstLine(); l.exists(); {
		last := p.readFrom(l)
		l = p.after(last)
	}
	if !p.Printed.IsZero() {
		p.Printed = later(p.Printed, p.Latest)
	}
	return p.Result
}
