// Package logfmt reads and writes key=value pairs, as logfmt and structured klog have them.
package logfmt

import (
	"bytes"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// Pairs walks the pairs of Text from End on.
type Pairs struct {
	Text       []byte
	End        int    // of the current pair
	Key, Value []byte // a quoted value is without its quotes, and still escaped
	Quoting    Quoting

	start, unclosed int
}

// Quoting is how a value is set off.
type Quoting uint8

// The kinds of quoting.
const (
	Unquoted Quoting = iota
	Quoted
	Block // klog's key=< ... >
)

// IsKeyByte holds the bytes of an unquoted key.
var IsKeyByte = scan.Class(scan.Digits + scan.Letters + "_.-/@")

// Next reads a pair. It stops at the end of the line, and at anything that is not a pair.
func (p *Pairs) Next() bool {
	text := p.Text
	start := scan.SkipSpaces(text, p.End)
	equals := scan.SkipClass(text, start, &IsKeyByte)
	key := text[start:equals]
	if equals == start && scan.At(text, start) == '"' { // klogr quotes its keys
		equals = scan.SkipClass(text, start+1, &IsKeyByte)
		if key = text[start+1 : equals]; scan.At(text, equals) == '"' {
			equals++
		} else {
			return false
		}
	}
	if len(key) == 0 || scan.At(text, equals) != '=' {
		return false
	}
	from := equals + 1
	p.start, p.Key, p.Quoting = start, key, Unquoted
	switch scan.At(text, from) {
	case '"':
		if end := jsonwalk.ClosingQuote(text, from); end >= 0 {
			p.Value, p.Quoting, p.End = text[from+1:end], Quoted, end+1
		} else { // cut off
			p.Value, p.Quoting, p.End = text[from+1:], Quoted, len(text)
		}
		return true
	case '<':
		if end := scan.SkipSpaces(text, from+1); scan.At(text, end) == '\n' {
			p.readBlock(end + 1)
			return true
		}
	case '{', '[':
		if p.unclosed == mostUnclosed {
			break
		}
		if end := jsonwalk.ValueEnd(text, from); end > from && endsWord(text, end) {
			p.Value, p.End = text[from:end], end
			return true
		}
		p.unclosed++
	}
	p.End = from
	for !endsWord(text, p.End) {
		p.End++
	}
	p.Value = text[from:p.End]
	return true
}

// mostUnclosed keeps a line of brackets that never close from costing quadratic time.
const mostUnclosed = 8

func endsWord(text []byte, at int) bool {
	return at >= len(text) || text[at] == ' ' || text[at] == '\n'
}

func (p *Pairs) readBlock(from int) {
	p.Quoting = Block
	for at := from; at < len(p.Text); {
		current, _, _ := bytes.Cut(p.Text[at:], []byte("\n"))
		if ClosesBlock(current) {
			p.Value, p.End = p.Text[from:max(from, at-1)], at+bytes.IndexByte(current, '>')+1
			return
		}
		at += len(current) + 1
	}
	p.Value, p.End = p.Text[from:], len(p.Text)
}

// OpensBlock reports whether a line ends with the "key=<" of a klog value of several lines.
func OpensBlock(payload []byte) bool { return scan.HasSuffix(scan.TrimEnd(payload), "=<") }

// ClosesBlock reports whether a line is the " >" that ends a block. Copied text may have lost the space.
func ClosesBlock(payload []byte) bool {
	payload = bytes.TrimPrefix(payload, []byte(" "))
	return scan.At(payload, 0) == '>' && endsWord(payload, 1)
}

// Written is the last pair as it stands in the text.
func (p *Pairs) Written() []byte { return p.Text[p.start:p.End] }

// SkipWord passes over what is not a pair, and returns it.
func (p *Pairs) SkipWord() []byte {
	start := scan.SkipSpaces(p.Text, p.End)
	for p.End = start; p.End < len(p.Text) && p.Text[p.End] != ' '; {
		p.End++
	}
	return p.Text[start:p.End]
}
