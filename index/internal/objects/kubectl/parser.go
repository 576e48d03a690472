package kubectl

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"braid/index/internal/objects/kinds"
)

// parser is the state of one Parse.
type parser struct {
	Result
	text    []byte
	newline []byte

	fileCommand command // what the path says, which holds where the text shows no command
	command     command // the command that printed the lines being read
	hasOutput   bool    // that command has printed something, so the next prose ends its output
	sawProse    bool    // the text is more than output, so a person may have cut its tables short
}

func newParser(text []byte, hint Hint) *parser {
	c := commandOfFile(hint.File)
	c.namespace = cmp.Or(c.namespace, hint.Namespace)
	if kind, found := kinds.Lookup(hint.Kind); found && c.kind.Name == "" {
		c.kind = kind
	}
	newline := []byte("\n")
	if !bytes.Contains(text, newline) {
		newline = []byte("\r")
	}
	return &parser{text: text, newline: newline, fileCommand: c, command: c}
}

// readFrom reads whatever starts at l, and gives the last line of it.
func (p *parser) readFrom(l line) line {
	if l.text == "" {
		if p.coveredUpTo(l) {
			p.cover(l, l)
		}
		return l
	}
	if last, found := p.readOutput(l); found {
		p.hasOutput = true
		return last
	}
	if c, found := parseCommand(l.text); found {
		p.command, p.hasOutput = c, false
	} else if !l.isDivider() {
		p.sawProse = true
		if p.hasOutput {
			p.command, p.hasOutput = p.fileCommand, false
		}
	}
	return l
}

func (p *parser) readOutput(l line) (last line, found bool) {
	if p.startsDescription(l) || p.startsExcerpt(l) {
		return p.readDescription(l)
	}
	if t := tableUnder(l); t != nil {
		return p.readTable(t, l)
	}
	if t := tableOfRow(l); t != nil {
		return p.readBareRow(t, l)
	}
	return l, p.readNoResources(l)
}

// startsOutput reports whether l starts another command or its output, and so ends the one before.
func (p *parser) startsOutput(l line) bool {
	_, isCommand := parseCommand(l.text)
	return isCommand || l.isDivider() || p.startsDescription(l) || tableUnder(l) != nil
}

const noResources = "No resources found"

var noResourcesIn = lazily(`^` + noResources + `(?: in (\S+) namespace)?\.?$`)

func (p *parser) readNoResources(l line) bool {
	match := noResourcesIn().FindStringSubmatch(l.text)
	if match == nil || p.command.kind.Name == "" {
		return false
	}
	if p.command.verb == "get" && !p.command.filtered {
		p.addList(p.command.kind, cmp.Or(match[1], p.command.namespace), p.command.allNamespaces)
	}
	p.cover(l, l)
	return true
}

func (p *parser) addList(kind kinds.Kind, namespace string, allNamespaces bool) {
	list := List{Kind: kind.Name, Namespace: namespace}
	if allNamespaces || !kind.Namespaced {
		list.Namespace, list.AllNamespaces = "", true
	}
	if (list.AllNamespaces || list.Namespace != "") && !slices.Contains(p.Lists, list) {
		p.Lists = append(p.Lists, list)
	}
}

// add gives an object its JSON and its place in the text.
func (p *parser) add(o Object, body mapping, first, last line) {
	o.JSON, _ = json.Marshal(body) // every value has a JSON form
	o.Start, o.End, o.Line = first.start, last.end, first.number
	p.Objects = append(p.Objects, o)
}

// cover notes that some lines were read.
func (p *parser) cover(first, last line) {
	if p.coveredUpTo(first) {
		p.Covered[len(p.Covered)-1].End = last.next
		return
	}
	if first.number == 0 {
		first.start = 0 // with a byte order mark
	}
	p.Covered = append(p.Covered, Span{first.start, last.next})
}

// newObject starts the JSON of an object.
func newObject(kind kinds.Kind, namespace, name string) mapping {
	o := mapping{"kind": text(kind.Name), "apiVersion": text(apiVersionOf(kind))}
	o.set("metadata.name", text(name))
	if kind.Namespaced {
		o.set("metadata.namespace", asText(namespace))
	}
	return o
}

// apiVersionOf is the version in whose shape the JSON is written. The text does not say which the cluster served.
func apiVersionOf(kind kinds.Kind) string { return strings.TrimPrefix(kind.Group+"/v1", "/") }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (p *parser) coveredUpTo(l line) bool {
	return len(p.Covered) > 0 && p.Covered[len(p.Covered)-1].End == l.start
}
