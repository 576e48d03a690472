package payload

import (
	"bytes"
	"cmp"
	"strings"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

// Most text formats are a date, some fields that name the writer, and a level:
//
//	[72] ann@shop ERROR:  ...      [myid:1] - WARN ...      [proxy:error] ...      :root:ERROR:...      7 E ...
//
// findLevel walks those fields without knowing whose they are. It stops at the first word of prose, and
// takes a level only where it is set off as one, so "got ERROR from the peer" declares nothing.

// mostFields bounds the fields before a level. PostgreSQL's usual prefix has nine.
const mostFields, longestField = 12, 128

var isFieldDivider = scan.Class(" \t:|,;")

// field is a word of a header, or the inside of a pair of brackets.
type field struct {
	text      []byte
	bracketed bool
	before    []byte // the dividers on each side
	rest      []byte // all that follows it
}

// cutField returns the first field of text, if it has one.
func cutField(text []byte) (f field, ok bool) {
	start := scan.SkipClass(text, 0, &isFieldDivider)
	for scan.At(text, start) == '-' && scan.At(text, start+1) == ' ' {
		start = scan.SkipClass(text, start+1, &isFieldDivider)
	}
	f.before, text = text[:start], text[start:]
	if kind := strings.IndexByte("[(<{", scan.At(text, 0)); kind >= 0 {
		end := bytes.IndexByte(text[:min(len(text), longestField)], "])>}"[kind])
		if end < 0 {
			return f, false
		}
		f.text, f.bracketed, f.rest = bytes.TrimSpace(text[1:end]), true, text[end+1:]
		return f, kind != 3 || scan.At(f.text, 0) != '"' // JSON is the message
	}
	end := 0
	for end < len(text) && !isFieldDivider[text[end]] && text[end] != '[' {
		end++
	}
	f.text, f.rest = text[:end], text[end:]
	return f, end > 0 && text[0] != '"'
}

// findLevel returns the level among the fields that text starts with, and what follows it.
// The first field may be any word where the stamp has milliseconds, as those of logging libraries with named loggers do.
func findLevel(text []byte, when stamp.Stamp) (model.Severity, []byte) {
	rest, afterWord := text, false
	for i := range mostFields {
		f, ok := cutField(rest)
		if !ok {
			break
		}
		if severity := f.level(i == 0); severity != model.Unknown && (!afterWord || f.isSetOff()) {
			return severity, bytes.TrimLeft(f.rest, ":|!")
		}
		isWord := f.isProse() && (i > 0 || when.Digits != 3 || when.Kind != stamp.Zoneless)
		if isWord && afterWord && !bytes.Contains(f.rest[:min(len(f.rest), longestField)], []byte(":  ")) { // as PostgreSQL ends its level
			break
		}
		rest, afterWord = f.rest, afterWord || isWord
	}
	return model.Unknown, text
}

// isProse reports whether f could be a word of a sentence, rather than the name of a thread or logger.
func (f *field) isProse() bool {
	if f.bracketed || scan.SkipLetters(f.text, 0) < len(f.text) {
		return false
	}
	isName := string(f.text) == "main" || string(f.text) == "root" || bytes.Contains(f.text, []byte("Thread"))
	return !isName && !scan.HasPrefix(f.rest, "  ") && (scan.At(f.rest, 0) == ' ' || scan.HasPrefix(f.rest, ": ") || scan.HasPrefix(f.rest, ", "))
}

// isSetOff reports whether more than a space stands on each side of f.
func (f *field) isSetOff() bool {
	next := scan.At(scan.TrimIndent(f.rest), 0)
	return bytes.ContainsAny(f.before, "-|\t") && (next == '-' || next == '|' || scan.At(f.rest, 0) == '\t') ||
		f.bracketed && scan.SkipCapitals(f.text, 0) == len(f.text) && len(f.text) > 1 && next != 0 ||
		scan.HasPrefix(f.rest, ":  ")
}

// level returns the severity that f declares.
func (f *field) level(isFirst bool) model.Severity {
	name := f.text
	if len(name) == 0 {
		return model.Unknown
	}
	if len(name) == 1 || len(name) == 2 && name[1] == '!' {
		next := scan.At(f.rest, 1)
		if isSentence := name[0] == 'I' && scan.At(f.rest, 0) == ' ' && 'a' <= next && next <= 'z'; isSentence && len(name) == 1 && !f.bracketed || len(f.rest) == 0 {
			return model.Unknown
		}
		return level.Letters[name[0]]
	}
	if f.bracketed {
		if string(name) == "Note" || string(name) == "System" { // MySQL
			return model.Info
		}
		name = name[bytes.LastIndexAny(name, ":/")+1:] // Apache's [module:level], or [thread/LEVEL]
		if len(name) < len(f.text) && f.text[len(f.text)-len(name)-1] == '/' && scan.SkipCapitals(name, 0) < len(name) {
			return model.Unknown
		}
		return level.Named(bytes.TrimRight(name, "12345678"))
	}
	if scan.HasPrefix(f.rest, ":  ") && (string(name) == "LOG" || scan.HasPrefix(name, "DEBUG")) { // PostgreSQL
		return cmp.Or(level.Named(name[:min(len(name), len("DEBUG"))]), model.Info)
	}
	if scan.At(f.rest, 0) == ':' { // Monolog's channel.LEVEL:
		name = name[bytes.LastIndexByte(name, '.')+1:]
	}
	if end := scan.SkipCapitals(name, 0); end == len(name) || name[end] == '/' || name[end] == ']' { // Celery's LEVEL/process]
		return level.Named(name[:end])
	}
	before, after := scan.At(f.before, len(f.before)-1), scan.At(scan.TrimIndent(f.rest), 0)
	isBetweenMarks := (before == ':' || before == '\t' || bytes.IndexByte(f.before, '|') >= 0) && (after == ':' || after == '|' || scan.At(f.rest, 0) == '\t')
	if len(name) == len(f.text) && (isBetweenMarks || f.isSetOff() || isFirst && (after == '|' || scan.At(f.rest, 0) == ':' || scan.HasPrefix(f.rest, "  ") || scan.At(f.rest, 0) == '\t')) {
		return level.Named(name)
	}
	return model.Unknown
}

// unknownLevel returns the first field of text where that is a word in capitals, which stands as a level would.
func unknownLevel(text []byte) []byte {
	const shortest, longest = 4, 10
	f, _ := cutField(text)
	if n := len(f.text); n < shortest || n > longest || scan.SkipCapitals(f.text, 0) < n || scan.HasPrefix(f.rest, ":  ") || scan.HasPrefix(f.rest, " /") {
		return nil
	}
	return f.text
}
