package kubectl

import (
	"slices"
	"strings"
)

// startsDescription reports whether l is the "Name:" that every description starts with.
func (p *parser) startsDescription(l line) bool {
	if !strings.HasPrefix(l.text, "Name: ") {
		return false
	}
	_, name := l.field()
	second := p.nextText(l).key()
	return objectName().MatchString(name) &&
		slices.Contains(keys("Namespace,Labels,Roles,Role,IsDefaultClass,Image(s),Annotations,Priority,Node,Status"), second)
}

// startsExcerpt reports whether l starts the part of a description that someone kept, under the command that names its object.
func (p *parser) startsExcerpt(l line) bool {
	if p.command.verb != "describe" || p.command.name == "" || p.command.kind.Name == "" || p.hasOutput {
		return false
	}
	key := l.key()
	return key != "Events" && slices.Contains(topKeys, key) || key == "State" || key == "Last State"
}

// scanDescription finds where a description ends, which nothing marks but its events, and those can be absent or cut off.
func (p *parser) scanDescription(first line) *description {
	d := &description{last: first}
	if first.key() == "Name" { // a paste often starts after the first line's own indent
		first.indent = p.nextText(first).indent
	}
	margin := first.indent
	entries := []*entry{newEntry(first)}
	seen := map[string]bool{first.key(): true}
	for {
		l := p.nextInDescription(d.last, margin, seen)
		if !l.exists() {
			break
		}
		e := newEntry(l)
		entries, d.last = append(entries, e), l
		if l.indent <= margin {
			seen[e.key] = true
		}
		if e.key == "Events" && l.indent <= margin+1 {
			p.scanEvents(d)
			break
		}
		if e.key == "Message" && e.value != "" {
			d.last = p.extendMessage(e, margin)
		}
		if strings.HasPrefix(e.value, "exec [") {
			d.last = p.extendProbe(e)
		}
		if l.text == "Data" && p.after(l).text == "====" {
			d.last = p.scanData(e, margin)
		}
	}
	d.entry = nest(entries, margin)
	return d
}

func (p *parser) scanEvents(d *description) {
	header := p.nextText(d.last)
	if t := tableUnder(header); t != nil && t.isOfEvents() {
		d.events, d.last = p.readEvents(t, header)
	}
	// The last message can go on too. That is sure only where the two blank lines between descriptions follow it.
	var rest []line
	for l := p.after(d.last); len(d.events) > 0 && l.exists() && len(rest) < longestMessage && !p.startsOutput(l); l = p.after(l) {
		if next := p.nextText(l); l.text == "" && next.number == l.number+2 && p.startsDescription(next) {
			e := &d.events[len(d.events)-1]
			e.extend(rest)
			d.last = e.last
			return
		}
		if l.text == "" && len(rest) == 0 {
			return
		}
		rest = append(rest, l)
	}
}

// mostUnkeyedLines is how far a description is looked for beyond a line that could be prose or a log's.
// A node's table of pods has a line for each, and after a paste they are all at the margin.
const mostUnkeyedLines = 300

// nextInDescription gives the line after last if the description goes on. A line that is surely the description's is
// taken at once; a doubtful one only if a sure one follows.
func (p *parser) nextInDescription(last line, margin int, seen map[string]bool) line {
	next := p.nextText(last)
	adjacent := next.number == last.number+1
	// Without its indent, the name of a claim or of a related object looks like the start of the next description.
	namesAnother := adjacent && (last.key() == "Volume Claims" || seen["API Version"])
	for l, n := next, 0; l.exists() && n < mostUnkeyedLines; l, n = p.nextText(l), n+1 {
		key, indented := l.key(), l.indent > margin
		switch {
		case indented && l.indent > margin+4 && (adjacent || last.indent > margin+4) && n == 0: // a script in a container's arguments
			return next
		case l.isDivider() || !indented && p.startsOutput(l) && !(key == "Name" && namesAnother):
			return line{}
		case indented && (n == 0 && adjacent || isCapitalised(key) && n < mostStrayLines),
			n == 0 && slices.Contains(headings, l.text),
			seen["Conditions"] && n < mostStrayLines && conditionRow().MatchString(l.text),
			slices.Contains(topKeys, key) && (!seen[key] || n < mostStrayLines),
			n == 0 && adjacent && continuesAtMargin(l):
			return next
		}
	}
	return line{}
}

var conditionRow = lazily(`^[A-Z]\w+ +(?:` + statusPattern + `)(?: |$)`)

// headings are the lines without a key that stand after a blank one.
var headings = keys("Data,Resource Quotas,Resource Limits,No resource quota.,No LimitRange resource.,No resource limits.")

// continuesAtMargin reports whether a line that directly follows a description is more of it, by its looks.
func continuesAtMargin(l line) bool {
	key := l.key()
	isMessage := slices.Contains(keys("Error,Warning,Note,ERROR,WARNING,INFO,Error from server"), key)
	return isCapitalised(key) && !isMessage || l.isUnderline() || isQuotaHeader(l) || quotaLine().MatchString(l.text)
}

// longestMessage is the most lines of a message. The kubelet keeps 80 of a failed container's log.
const longestMessage = 200

// extendMessage joins a message's later lines, which kubectl prints at the margin, up to the key that always follows it.
func (p *parser) extendMessage(e *entry, margin int) (last line) {
	var more []string
	last = e.line
	for l := p.after(last); l.exists() && len(more) < longestMessage; l = p.after(l) {
		key := l.key()
		followsMessage := key == "Exit Code" || slices.Contains(conditionKeys, key) && key > "Message"
		if l.indent == e.indent && followsMessage {
			e.value = strings.TrimSpace(e.value + "\n" + strings.Join(more, "\n"))
			return last
		}
		nestedKey := len(more) == 0 && isCapitalised(key) && margin < l.indent && l.indent <= e.indent
		if nestedKey || l.indent <= margin && slices.Contains(topKeys, key) || p.startsDescription(l) {
			break
		}
		more, last = append(more, l.text), l
	}
	return e.line
}

// extendProbe joins the later lines of a probe's script, which kubectl prints at the margin, up to the probe's timing.
func (p *parser) extendProbe(e *entry) (last line) {
	script := e.value
	for l := e.line; l.exists() && l.number < e.number+longestMessage && !p.startsDescription(l); l = p.after(l) {
		if l.number > e.number {
			script += "\n" + l.text
		}
		if strings.Contains(l.text, "] delay=") {
			e.value = script
			return l
		}
	}
	return e.line
}

// scanData puts the keys of a secret or a config map under e. Their values can be any text, and are passed over.
func (p *parser) scanData(e *entry, margin int) (last line) {
	e.key, e.value = "Data", ""
	last = p.after(e.line)
	for l := p.nextText(last); l.exists(); l = p.nextText(l) {
		key, value := l.field()
		if l.indent <= margin && key == "Events" {
			return p.lastTextBefore(last, l)
		}
		if _, isCommand := parseCommand(l.text); l.indent <= margin && (isCommand || strings.HasPrefix(l.text, "```") || p.startsDescription(l)) {
			break
		}
		inSecret := l.number == last.number+1 && (strings.HasSuffix(value, " bytes") || key == "token")
		if key != "" && (inSecret || value == "" && p.after(l).text == "----") {
			e.children, last = append(e.children, &entry{line: l, key: key}), l
		}
	}
	return last
}

func (p *parser) lastTextBefore(from, end line) line {
	for next := p.nextText(from); next.start < end.start; next = p.nextText(next) {
		from = next
	}
	return from
}
