package kubectl

import (
	"bytes"
	"strings"
)

// line is one line of the text, as it would show on a screen.
type line struct {
	start, end int // in the text, without the line break
	next       int // where the following line starts; 0 for the line past the end
	number     int // newlines before start
	indent     int
	text       string // without the indent and trailing spaces
}

func (l line) exists() bool { return l.next > 0 }

// longestLine bounds what is looked at of a line. An event's message is cut at 1 KiB, and a condition's at 32 KiB.
const longestLine = 64 << 10

const byteOrderMark = "\ufeff"

func (p *parser) firstLine() line {
	return p.lineAt(len(p.text)-len(bytes.TrimPrefix(p.text, []byte(byteOrderMark))), 0)
}

func (p *parser) after(l line) line { return p.lineAt(l.next, l.number+1) }

// nextText is the first line after l that is not blank.
func (p *parser) nextText(l line) line {
	l = p.after(l)
	for l.exists() && l.text == "" {
		l = p.after(l)
	}
	return l
}

func (p *parser) lineAt(start, number int) line {
	if start >= len(p.text) {
		return line{}
	}
	raw, rest, _ := bytes.Cut(p.text[start:], p.newline)
	raw = bytes.TrimRight(raw, "\r")
	shown := unquoted(onScreen(string(raw[:min(len(raw), longestLine)])))
	text := strings.TrimLeft(shown, " ")
	return line{start: start, end: start + len(raw), next: len(p.text) - len(rest), number: number, indent: len(shown) - len(text), text: text}
}

var colourCode = lazily(`\x1b\[[0-9;?]*[a-zA-Z]`)

// onScreen drops colours, and makes spaces of tabs, which kubectl aligned with until 1.8, and of a web page's hard spaces.
func onScreen(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode().ReplaceAllString(text, "")
	}
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if !strings.Contains(text, "\t") {
		return text
	}
	const tabStop = 8
	var shown strings.Builder
	for piece := range strings.SplitSeq(text, "\t") {
		shown.WriteString(piece)
		shown.WriteString(strings.Repeat(" ", tabStop-shown.Len()%tabStop))
	}
	return shown.String()
}

// unquoted drops the marks of a quotation, and backticks that were put on the first or last line of the output itself.
func unquoted(text string) string {
	text = strings.TrimRight(text, " ")
	for text == ">" || strings.HasPrefix(text, "> ") {
		text = text[min(2, len(text)):]
	}
	if bare := strings.Trim(text, "`"); strings.Contains(strings.TrimSpace(bare), " ") {
		return strings.TrimRight(bare, " ")
	}
	return text
}

// isDivider reports whether a line is a fence, a heading or a rule, which stands between two outputs.
func (l line) isDivider() bool {
	for _, mark := range [...]string{"```", "~~~", "## ", "###", "==> ", "* ==> ", "=====", "</", "{code", "{noformat"} {
		if strings.HasPrefix(l.text, mark) {
			return true
		}
	}
	return false
}

// isUnderline reports whether a line is the dashes under a table's header.
func (l line) isUnderline() bool {
	return strings.HasPrefix(l.text, "--") && strings.Trim(l.text, "- ") == ""
}

// longestKey is that of a label: a prefix, a slash and a name.
const longestKey = 253 + 1 + 63

// field cuts "Exit Code:  137" at its colon. The key is "" for a line that has none.
func (l line) field() (key, value string) {
	key, value, found := strings.Cut(l.text, ":")
	isOdd := func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(" -_./()+", r))
	}
	if !found || key == "" || len(key) > longestKey || value != "" && value[0] != ' ' ||
		key[0] == '-' || strings.Contains(key, "  ") || strings.ContainsFunc(key, isOdd) {
		return "", l.text
	}
	return key, strings.TrimLeft(value, " ")
}

func (l line) key() string {
	key, _ := l.field()
	return key
}

func isCapitalised(word string) bool { return word != "" && 'A' <= word[0] && word[0] <= 'Z' }
