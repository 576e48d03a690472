package objects

import "bytes"

const whitespace = " \t\r\n"

// lineEnd is the start of the line after the one that holds text[i].
func lineEnd(text []byte, i int) int {
	if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(text)
}

// nextContent finds the first line from start on that is neither blank nor a comment.
// It returns where that line starts and where its indentation ends; both are len(text) if there is none.
func nextContent(text []byte, start int) (line, content int) {
	for line = start; line < len(text); line = lineEnd(text, content) {
		for content = line; content < len(text) && text[content] == ' '; {
			content++
		}
		if content == len(text) {
			break
		}
		if c := text[content]; c != '\n' && c != '\r' && c != '#' && !isLoneQuote(text[content:]) {
			return line, content
		}
	}
	return len(text), len(text)
}

// isLoneQuote reports whether text starts as libyaml ends a quoted scalar whose last character is a newline.
func isLoneQuote(text []byte) bool {
	return text[0] == '\'' && (len(text) == 1 || text[1] == '\n' || text[1] == '\r')
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// startsItem reports whether text starts with a sequence's dash.
func startsItem(text []byte) bool {
	return len(text) > 0 && text[0] == '-' && (len(text) == 1 || isSpace(text[1]))
}

// blockEntries yields each entry of a collection from its key or dash on, with that one's column.
func (v value) blockEntries(yield func(entry []byte, column int) bool) {
	text := v.text
	line, start := nextContent(text, 0)
	column := start - line
	if line == 0 {
		column += v.column
	}
	if isEmptyCollection(bytes.TrimRight(text[start:], whitespace)) {
		return
	}
	sequence := startsItem(text[start:])
	for start < len(text) {
		next := start
		for {
			line, next = nextContent(text, lineEnd(text, next))
			indent := next - line
			// A mapping's sequence may stand at the column of its key.
			if next == len(text) || indent < column || indent == column && (sequence || !startsItem(text[next:])) {
				break
			}
		}
		if !yield(text[start:line], column) {
			return
		}
		if start = next; start < len(text) && next-line < column {
			*v.odd = true
			return
		}
	}
}

func isEmptyCollection(text []byte) bool {
	return isNull(text) || string(text) == "{}" || string(text) == "[]"
}

func (v value) blockFields(yield func([]byte, value) bool) {
	for entry, column := range v.blockEntries {
		key, width := blockKey(entry)
		if width == 0 {
			*v.odd = true
			return
		}
		if !yield(key, value{text: entry[width:], column: column + width, parent: column, odd: v.odd}) {
			return
		}
	}
}

func (v value) blockItems(yield func(value) bool) {
	for entry, column := range v.blockEntries {
		if !startsItem(entry) {
			*v.odd = true
			return
		}
		if !yield(value{text: entry[1:], column: column + 1, parent: column, odd: v.odd}) {
			return
		}
	}
}

// blockKey reads a plain key, and gives its width with the colon: 0 if the entry has none.
func blockKey(entry []byte) (key []byte, width int) {
	if startsWithIndicator(entry) || entry[0] == '<' { // "<<" merges another mapping
		return nil, 0
	}
	for i, c := range entry {
		if c == '\n' {
			break
		}
		if c == ':' && i > 0 && (i+1 == len(entry) || isSpace(entry[i+1])) {
			return bytes.TrimRight(entry[:i], " "), i + 1
		}
	}
	return nil, 0
}

// startsWithIndicator reports whether text, which is not empty, cannot be a plain scalar.
func startsWithIndicator(text []byte) bool {
	switch text[0] {
	case '"', '\'', '{', '[', '&', '*', '!', '|', '>', '?', '%', '@', '`', '#', '\t':
		return true
	}
	return startsItem(text)
}
