package export

import (
	"fmt"
	"strings"

	"braid/model/termtext"
)

// prose is text for a heading, a sentence or a table cell.
func (n *caseNotes) prose(text string) string { return escapeMarkdown(n.redacted(text)) }

// code is text as a code span.
func (n *caseNotes) code(text string) string {
	text = termtext.Clean(n.redacted(text))
	ticks := backticksAround(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// block writes lines that are already clean and redacted as a fenced block.
func (n *caseNotes) block(language string, lines ...string) {
	text := strings.Join(lines, "\n")
	fence := backticksAround(text, 3)
	fmt.Fprintf(n, "%s%s\n%s\n%s\n\n", fence, language, text, fence)
}

// backticksAround returns a run that nothing in text can close.
func backticksAround(text string, least int) string {
	run := 0
	for _, c := range []byte(text) {
		if run++; c != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// markdownEscaper also breaks up URLs and mentions, which a ticket system would make live.
var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "#", `\#`, "~", `\~`, "$", `\$`, "@", `\@`, "://", `\://`)

func escapeMarkdown(text string) string { return markdownEscaper.Replace(termtext.Clean(text)) }
