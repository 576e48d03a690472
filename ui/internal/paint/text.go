package paint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"braid/model/termtext"
)

// Text is clean text with a style for each byte, so that highlights can overlap and it can be cut anywhere.
type Text struct {
	chars  string
	styles []Style
}

// TextBuilder makes a Text piece by piece.
type TextBuilder struct {
	chars  []byte
	styles []Style
}

// Add appends text, cleaned.
func (b *TextBuilder) Add(style Style, text string) {
	start := len(b.chars)
	b.chars = termtext.Append(b.chars, text)
	b.styles = slices.Grow(b.styles, len(b.chars)-start)[:len(b.chars)]
	for i := start; i < len(b.styles); i++ {
		b.styles[i] = style
	}
}

// Text returns what was added, and empties the builder.
func (b *TextBuilder) Text() Text {
	t := Text{string(b.chars), slices.Clone(b.styles)}
	b.chars, b.styles = b.chars[:0], b.styles[:0]
	return t
}

// NewText is text of one style.
func NewText(style Style, text string) Text {
	var b TextBuilder
	b.Add(style, text)
	return b.Text()
}

func (t Text) String() string { return t.chars }

// Slice returns the bytes from start to end, which share their styles with t.
func (t Text) Slice(start, end int) Text { return Text{t.chars[start:end], t.styles[start:end]} }

// Skip returns t without its first cells.
func (t Text) Skip(cells int) Text {
	head, _ := termtext.Fit(t.chars, cells)
	return t.Slice(len(head), len(t.chars))
}

// Restyle sets the style of the bytes from start to end.
func (t Text) Restyle(start, end int, style Style) {
	for i := start; i < end; i++ {
		t.styles[i] = style
	}
}

// Highlight shows the matches, each a start and an end, as hits. It returns the leftmost, or nil.
func (t Text) Highlight(matches [][]int) (first []int) {
	for _, match := range matches {
		t.Restyle(match[0], match[1], Hit)
		if match[1] > match[0] && (first == nil || match[0] < first[0]) {
			first = match
		}
	}
	return first
}

// HighlightIDs picks out UIDs, container IDs and hashes: long words of hex digits and dashes.
func (t Text) HighlightIDs() {
	const shortestID = 32
	start := 0
	for i := 0; i <= len(t.chars); i++ {
		if i < len(t.chars) {
			if c := t.chars[i]; c >= '0' && c <= '9' || c >= 'a' && c <= 'f' || c == '-' && i > start {
				continue
			}
		}
		if end := i; end-start >= shortestID {
			// What follows the last dash may be the start of a word, as in UID-config.
			if dash := strings.LastIndexByte(t.chars[start:end], '-'); dash >= shortestID {
				end = start + dash
			}
			// And what precedes the first may be the end of one, as in libpod-ID.
			if dash := strings.IndexByte(t.chars[start:end], '-'); dash >= 0 && dash < 8 {
				start += dash + 1
			}
			t.Restyle(start, end, ID)
		}
		start = i + 1
	}
}

// Wrap cuts t into at most limit lines of the width. The last holds all that is left.
func (t Text) Wrap(width, limit int) []Text {
	var lines []Text
	for len(lines) < limit-1 {
		end := lineEnd(t.chars, width)
		if end == len(t.chars) {
			break
		}
		lines, t = append(lines, t.Slice(0, end)), t.Slice(end, len(t.chars))
	}
	return append(lines, t)
}

// Wrap cleans text and cuts it into lines of the width, at its own newlines too.
func Wrap(text string, width int) []string {
	var lines []string
	for rest := range strings.SplitSeq(termtext.CleanLines(text), "\n") {
		for more := true; more; more = rest != "" {
			end := lineEnd(rest, width)
			lines, rest = append(lines, rest[:end]), rest[end:]
		}
	}
	return lines
}

// Paragraph is text of one style, wrapped and set in by a cell.
func Paragraph(width int, style Style, text string) []string {
	lines := Wrap(text, width-2)
	for i, line := range lines {
		lines[i] = Say(width, style, line)
	}
	return lines
}

// Excerpt is a Paragraph of at most so many lines, with "…" where it is cut. Its own line breaks become spaces.
func Excerpt(width, mostLines int, style Style, text string) (lines []string) {
	text = text[:min(len(text), max(0, width*mostLines*maxCellBytes))]
	for _, line := range NewText(style, strings.Join(strings.Fields(text), " ")).Wrap(width-2, mostLines) {
		lines = append(lines, NewLine(width).Space(1).Text(line).String())
	}
	return lines
}

// lineEnd finds where the first line of s ends: after a space, unless that would waste half
// of the line for a word that must be broken anyway.
func lineEnd(s string, width int) int {
	head, _ := termtext.Fit(s, width)
	if len(head) == len(s) {
		return len(s)
	}
	if i := strings.LastIndex(head, "↵"); i >= 0 {
		return i + len("↵")
	}
	if i := strings.LastIndexByte(head, ' '); i > len(head)/2 || i > 0 && startsWithShortWord(s[i+1:], width) {
		return i + 1
	}
	_, first := utf8.DecodeRuneInString(s)
	return max(len(head), first)
}

func startsWithShortWord(s string, width int) bool {
	head, _ := termtext.Fit(s, width)
	return len(head) == len(s) || strings.Contains(s[:len(head)+1], " ")
}
