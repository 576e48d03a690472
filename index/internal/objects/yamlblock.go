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

// isIndentedPast reports whether the line that starts at text[line] starts with more than column spaces.
func isIndentedPast(text []byte, line, column int) bool {
	if line+column >= len(text) {
		return false
	}
	for i := line + column; i >= line; i-- {
		if text[i] != ' ' {
			return false
		}
	}
	return true
}

// skipIndented finds the first line, from the one at text[line] on, that is not indented past a column.
func skipIndented(text []byte, line, column int) int {
	for isIndentedPast(text, line, column) {
		line = lineEnd(text, line+column)
	}
	return line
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
func (v Value) blockEntries(yield func(entry []byte, column int) bool) {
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
			line, next = nextContent(text, skipIndented(text, lineEnd(text, next), column))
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
			v.markOdd()
			return
		}
	}
}

func isEmptyCollection(text []byte) bool {
	return isNull(text) || string(text) == "{}" || string(text) == "[]"
}

func (v Value) blockFields(yield func([]byte, Value) bool) {
	done := 0
	for entry, column := range v.blockEntries {
		key, width := blockKey(entry)
		if width == 0 {
			for key, field := range v.beyondScanner(entry).Fields {
				if done--; done < 0 && !yield(key, field) {
					break
				}
			}
			return
		}
		if done++; !yield(key, Value{text: entry[width:], column: column + width, parent: column, odd: v.odd}) {
			return
		}
	}
}

func (v Value) blockItems(yield func(Value) bool) {
	started := false
	for entry, column := range v.blockEntries {
		if !startsItem(entry) && started { // a stray line costs no later item
			v.markOdd()
			continue
		}
		if started = true; !startsItem(entry) {
			v.beyondScanner(entry).Items(yield)
			return
		}
		if !yield(Value{text: entry[1:], column: column + 1, parent: column, odd: v.odd}) {
			return
		}
	}
}

// beyondScanner marks v as odd, for an entry that the scanner cannot read. Where nobody looks at the mark,
// it gives the library's tree of v instead.
func (v Value) beyondScanner(entry []byte) Value {
	if v.markOdd(); v.odd != nil || startsItem(entry) || !startsWithIndicator(entry) && entry[0] != '<' {
		return Value{}
	}
	tree, err := v.tree()
	if err != nil {
		return Value{}
	}
	return tree
}

// blockKey reads a key that is plain or quoted without escapes, and gives its width with the colon: 0 if the entry has none.
func blockKey(entry []byte) (key []byte, width int) {
	if entry[0] == '"' || entry[0] == '\'' {
		end := 1 + bytes.IndexAny(entry[1:], "\"'\\\n")
		if end > 0 && entry[end] == entry[0] && end+2 < len(entry) && entry[end+1] == ':' && isSpace(entry[end+2]) {
			return entry[1:end], end + 2
		}
	}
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
