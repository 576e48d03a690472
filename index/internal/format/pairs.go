package format

import (
	"bytes"

	"braid/index/internal/scan"
)

// pairs walks key=value pairs, as logfmt and structured klog write them.
type pairs struct {
	text       []byte
	start, at  int    // of the pair as written
	key, value []byte // a quoted value is without its quotes, and still escaped
	quoting    quoting
	unclosed   int
}

type quoting uint8

const (
	unquoted quoting = iota
	quoted
	block // klog's key=< ... >
)

var isKeyByte = scan.Class(digits + letters + "_.-/@")

// next reads a pair. It stops at the end of the line, and at anything that is not a pair.
func (p *pairs) next() bool {
	text := p.text
	start := skipSpaces(text, p.at)
	equals := skipClass(text, start, &isKeyByte)
	key := text[start:equals]
	if equals == start && byteAt(text, start) == '"' { // klogr quotes its keys
		equals = skipClass(text, start+1, &isKeyByte)
		if key = text[start+1 : equals]; byteAt(text, equals) == '"' {
			equals++
		} else {
			return false
		}
	}
	if len(key) == 0 || byteAt(text, equals) != '=' {
		return false
	}
	from := equals + 1
	p.start, p.key, p.quoting = start, key, unquoted
	switch byteAt(text, from) {
	case '"':
		if end := closingQuote(text, from); end >= 0 {
			p.value, p.quoting, p.at = text[from+1:end], quoted, end+1
		} else { // cut off
			p.value, p.quoting, p.at = text[from+1:], quoted, len(text)
		}
		return true
	case '<':
		if end := skipSpaces(text, from+1); byteAt(text, end) == '\n' {
			p.readBlock(end + 1)
			return true
		}
	case '{', '[':
		if p.unclosed == mostUnclosed {
			break
		}
		if end := valueEnd(text, from); end > from && endsWord(text, end) {
			p.value, p.at = text[from:end], end
			return true
		}
		p.unclosed++
	}
	p.at = from
	for !endsWord(text, p.at) {
		p.at++
	}
	p.value = text[from:p.at]
	return true
}

// mostUnclosed keeps a line of brackets that never close from costing quadratic time.
const mostUnclosed = 8

func endsWord(text []byte, at int) bool {
	return at >= len(text) || text[at] == ' ' || text[at] == '\n'
}

func (p *pairs) readBlock(from int) {
	p.quoting = block
	for at := from; at < len(p.text); {
		current, _, _ := bytes.Cut(p.text[at:], newline)
		if closesBlock(current) {
			p.value, p.at = p.text[from:max(from, at-1)], at+bytes.IndexByte(current, '>')+1
			return
		}
		at += len(current) + 1
	}
	p.value, p.at = p.text[from:], len(p.text)
}

func opensBlock(payload []byte) bool { return scan.HasSuffix(trimEnd(payload), "=<") }

// closesBlock knows " >" from a line of the value, which is indented further. Copied text has lost the space.
func closesBlock(payload []byte) bool {
	payload = bytes.TrimPrefix(payload, []byte(" "))
	return byteAt(payload, 0) == '>' && endsWord(payload, 1)
}

// written is the last pair as it stands in the text.
func (p *pairs) written() []byte { return p.text[p.start:p.at] }

// skipWord passes over what is not a pair, and returns it.
func (p *pairs) skipWord() []byte {
	start := skipSpaces(p.text, p.at)
	for p.at = start; p.at < len(p.text) && p.text[p.at] != ' '; {
		p.at++
	}
	return p.text[start:p.at]
}
