package export

import (
	"fmt"
	"strings"
	"time"

	"braid/index"
	"braid/model"
	"braid/model/termtext"
)

// excerpt is a record's place and header on one line, then the start of its message.
func (n *caseNotes) excerpt(row index.Row, mostLines, width int) []string {
	h := n.ix.Header(row)
	r, err := n.read(row)
	if err != nil {
		n.lost[h.Source]++
		return []string{"(a record of " + termtext.Clean(n.redacted(h.Source)) + " can no longer be read)"}
	}
	when := "undated"
	if !r.Time.IsZero() {
		when = string(appendStamp(nil, r.Time, 6))
	}
	header := strings.Fields(fmt.Sprintf("%s %s %s %s", when, n.nodeName(h.Node), r.Severity, r.Component))
	place := fmt.Sprintf("%s:%d", r.Source, r.Line)
	if r.Line == 1 && r.Offset > int64(len("\ufeff")) { // a log that has lost its newlines
		place += fmt.Sprintf(", byte %d", r.Offset)
	}
	lines := []string{termtext.Clean(strings.Join(header, " ") + " (" + place + ")")}
	message := strings.SplitN(r.Message, "\n", mostLines+1)
	if len(message) > mostLines {
		message[mostLines] = fmt.Sprintf("… %d more", strings.Count(message[mostLines], "\n")+1)
	}
	for _, line := range message {
		if line = termtext.CleanLines(line); termtext.Width(line) > width { // the cause of an error is at its end
			line = termtext.Truncate(line, width/2) + " " + termtext.TruncateLeft(line, width/2)
		}
		lines = append(lines, indent+line)
	}
	return lines
}

// command redacts before it quotes, so that quoting hides nothing from the redactor and the quotes stay whole.
func (n *caseNotes) command(query model.Query, words ...string) {
	n.block("sh", n.View.mapped(query, n.redacted).Command(words...))
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.DateTime)
}

func span(first, last time.Time) string {
	switch from, to := stamp(first), stamp(last); {
	case first.IsZero():
		return "undated"
	case from == to:
		return from + " UTC"
	case first.Format(time.DateOnly) == last.Format(time.DateOnly):
		return from + " to " + last.Format(time.TimeOnly) + " UTC"
	default:
		return from + " to " + to + " UTC"
	}
}
