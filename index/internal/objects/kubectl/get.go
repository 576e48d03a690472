package kubectl

import (
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/objects/kinds"
)

// mostStrayLines is how many lines that are no rows can interrupt a table, as an ellipsis or a wrapped line does.
const mostStrayLines = 12

// nextRow finds the row after l, and the lines that stand before it. The row is nil at the end of the table.
func (p *parser) nextRow(t *table, l line) (r row, at line, strays []line) {
	reach := mostStrayLines
	if t.isOfEvents() && p.after(l).text != "" { // an operator can put a log or a diff in a message
		reach = longestMessage
	}
	for range reach {
		l = p.after(l)
		if !l.exists() || l.isDivider() || tableUnder(l) != nil {
			break
		}
		if l.text == "" || l.isUnderline() {
			continue
		}
		// After a gap, prose of the right number of words would pass for a row of a table that has few shapes.
		if r = t.cut(l); r != nil && (len(strays) == 0 || t.has("AGE") || t.has("LAST SEEN") || t.cutAligned(l) != nil) {
			return r, l, strays
		}
		if p.startsOutput(l) {
			break
		}
		strays = append(strays, l)
	}
	return nil, line{}, nil
}

// readTable reads the output of `get`, or the events of a description whose top was cut off.
func (p *parser) readTable(t *table, header line) (last line, found bool) {
	if t.isOfEvents() {
		events, last := p.readEvents(t, header)
		p.addLooseEvents(events)
		if len(events) > 0 {
			p.cover(header, last)
		}
		return last, len(events) > 0
	}
	first, _, _ := p.nextRow(t, header)
	kind := p.kindOfTable(t, first)
	var listed []kinds.Kind
	whole := !p.command.filtered && (p.command.verb == "get" || !p.sawProse)
	for last = header; ; {
		r, l, strays := p.nextRow(t, last)
		rowKind, name := kindOfRow(r, kind)
		if r == nil || rowKind.Name == "" {
			break
		}
		if last == header {
			p.cover(header, header)
		}
		if !slices.ContainsFunc(listed, func(k kinds.Kind) bool { return k.Name == rowKind.Name }) {
			listed = append(listed, rowKind)
		}
		p.addRow(rowKind, name, r, l)
		if len(strays) == 0 {
			p.cover(p.after(last), l)
		} else {
			p.cover(l, l)
		}
		last, whole = l, whole && len(strays) == 0
	}
	if whole && !isEllipsis(p.after(last)) {
		for _, kind := range listed {
			p.addList(kind, p.command.namespace, t.has("NAMESPACE"))
		}
	}
	return last, last != header
}

func isEllipsis(l line) bool {
	bare := strings.ToLower(strings.Trim(l.text, "[]<>()-# "))
	return strings.HasPrefix(bare, "..") || strings.HasPrefix(bare, "…") || strings.HasPrefix(bare, "snip")
}

// readBareRow reads a row that has no header above it.
func (p *parser) readBareRow(t *table, l line) (last line, found bool) {
	r := t.cutLoose(l)
	if t.isOfEvents() {
		p.addLooseEvents([]event{newEvent(r, l)})
		p.cover(l, l)
		return l, true
	}
	kind, name := kindOfRow(r, p.kindOfTable(t, r))
	if kind.Name == "" {
		return l, false
	}
	p.addRow(kind, name, slices.DeleteFunc(r, func(c Cell) bool { return c.Value == "" }), l)
	p.cover(l, l)
	return l, true
}

// kindOfTable goes by the columns, and by the command where those fit several kinds or none.
func (p *parser) kindOfTable(t *table, first row) kinds.Kind {
	asked := p.command.kind
	if printerOf(asked).columns.match(t.has) {
		return asked
	}
	if p.command.verb == "get" && !p.hasOutput && asked.Name != "" && printerOf(asked) == generalPrinter && !t.has("RESTARTS") {
		return asked // a custom kind can have a built-in one's columns
	}
	for _, printer := range printers {
		if printer.columns.match(t.has) && (printer.firstValue == nil || printer.firstValue().MatchString(first.afterName())) {
			kind, _ := kinds.Lookup(printer.kind)
			return kind
		}
	}
	if printerOf(asked).columns != "" && p.command.verb != "get" { // the file's name alone is not enough
		return kinds.Kind{}
	}
	return asked
}

// kindOfRow heeds the prefix in "deployment.apps/cart", which kubectl prints when it lists several kinds.
func kindOfRow(r row, ofTable kinds.Kind) (kind kinds.Kind, name string) {
	name = strings.TrimSuffix(r.get("NAME"), defaultMark)
	if resource, name, found := strings.Cut(name, "/"); found {
		return kindNamed(resource), name
	}
	return ofTable, name
}

func (p *parser) addRow(kind kinds.Kind, name string, r row, l line) {
	body := newObject(kind, cmp.Or(r.get("NAMESPACE"), p.command.namespace), name)
	body.set("metadata.labels", asLabels(r.get("LABELS")))
	printer := printerOf(kind)
	body.fill(r, printer.rowFields)
	if printer.readRow != nil {
		printer.readRow(r, body)
	}
	o := Object{Row: true, Cells: r, Terminating: r.get("STATUS") == terminating}
	o.Age, o.HasAge = parseAge(r.get("AGE"))
	p.add(o, body, l, l)
}
