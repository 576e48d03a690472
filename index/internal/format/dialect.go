package format

import (
	"bytes"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// Dialect is what holds for all the lines of a source.
type Dialect struct {
	NodePrefixed  bool // each line starts with a node's name and a space
	NewestFirst   bool // as journalctl -r writes
	EndsAtCR      bool // it has no newline, and a carriage return in the place of each
	NoBreakSpaces bool // a web page or an editor has put them in the place of spaces
	Combined      bool // one process that holds several components wrote it, and no journal names that
	DateOrder     stamp.Order
	OrderInDoubt  bool // its dates, or its envelopes', read as well in another order
	Envelope      envelope.Layout
}

// Hints are what is known of a source beside its bytes.
type Hints struct {
	Path         string
	NodePrefixed bool             // its layout says so
	Custom       *envelope.Custom // the team's format that it is in, which has passed its Check
}

// DialectOf looks at the start of a source.
func DialectOf(data []byte, hints Hints) Dialect {
	start := bytes.TrimPrefix(data[:min(len(data), longLine)], byteOrderMark)
	sample := data[:min(len(data), envelope.SampleSize)]
	d := Dialect{NodePrefixed: hints.NodePrefixed}
	switch {
	case hints.Custom != nil:
		d.Envelope = hints.Custom.Layout(sample)
	case !d.NodePrefixed:
		d.Envelope = envelope.Detect(sample)
		d.NodePrefixed = d.Envelope.Syntax == envelope.None && hasNodePrefixes(start)
	}
	if !d.Envelope.IsExport() {
		d.NoBreakSpaces = hasNoBreakSpaces(start, d)
		d.EndsAtCR = endsAtCR(start, d)
	}
	d.chooseDateOrder(data)
	d.NewestFirst = (d == Dialect{} || d.Envelope.IsExport()) && isNewestFirst(data, d)
	d.Combined = startsCombined(hints.Path, start)
	return d
}

// lineEnd is the byte that ends a line.
func (d Dialect) lineEnd() byte {
	if d.EndsAtCR {
		return '\r'
	}
	return '\n'
}

// headerParts counts which of a stamp, a level, a caller and a host a line has.
func headerParts(text []byte, dialect Dialect) (count int) {
	var l line
	l.read(text, dialect, true)
	for _, known := range [...]bool{l.stamp().Kind != stamp.None, l.level() != model.Unknown, l.Caller != nil, l.Host != nil} {
		if known {
			count++
		}
	}
	return count
}

// endsAtCR reports whether start has carriage returns for newlines. A header must follow one, which rules out a progress bar.
func endsAtCR(start []byte, d Dialect) bool {
	if i := bytes.IndexByte(start, '\n'); i >= 0 && i < len(start)-1 {
		return false
	}
	_, rest, _ := bytes.Cut(start, []byte("\r"))
	for text := range bytes.SplitSeq(rest, []byte("\r")) {
		if headerParts(text, d) > 0 {
			return true
		}
	}
	return false
}

// hasNoBreakSpaces reports whether some header reads better with spaces in their place.
func hasNoBreakSpaces(start []byte, d Dialect) bool {
	if !bytes.Contains(start, noBreakSpace) {
		return false
	}
	replaced := d
	replaced.NoBreakSpaces = true
	for text := range bytes.Lines(start) {
		if bytes.Contains(text, noBreakSpace) && headerParts(text, replaced) > headerParts(text, d) {
			return true
		}
	}
	return false
}

// hasNodePrefixes reports whether the first lines all start with a host's name, and most are stamped only behind it.
func hasNodePrefixes(start []byte) bool {
	const sampled = 20
	var l line
	lines, stamped := 0, 0
	for text := range bytes.Lines(start) {
		if text = bytes.TrimSpace(text); len(text) == 0 {
			continue
		}
		node, rest := cutNodePrefix(text, true)
		if l.read(text, Dialect{}, true); !wrapper.LooksLikeHost(node) || l.Kind != wrapper.None || l.hasHeader() {
			return false
		}
		if l.read(rest, Dialect{}, true); l.stamp().Kind != stamp.None {
			stamped++
		}
		if lines++; lines == sampled {
			break
		}
	}
	return stamped >= 2 && 2*stamped >= lines
}

// cutNodePrefix removes the name that `oc adm node-logs --path` puts before each line.
func cutNodePrefix(text []byte, nodePrefixed bool) (node, rest []byte) {
	if !nodePrefixed {
		return nil, text
	}
	n := scan.HostLength(text)
	if n == 0 || n < len(text) && text[n] != ' ' {
		return nil, text
	}
	return text[:n], text[min(n+1, len(text)):]
}
