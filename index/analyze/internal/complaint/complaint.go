// Package complaint reads what a program said went wrong: out of one record, or out of the few with which it failed.
package complaint

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/fields"
)

// Worth is how much a text tells of why something failed. A lesser value tells more.
type Worth uint8

// The worths.
const (
	Reason       Worth = iota // "open /data: permission denied"
	Plain                     // "cannot open the store"
	Announcement              // "Aborting"
)

// WorthOf grades a text by the rules' error_words.
func WorthOf(set *rules.Set, text string) Worth {
	switch {
	case set.ErrorWords.Reasons.Match(text):
		return Reason
	case !hasWord.MatchString(text) || set.ErrorWords.Announcements.Match(text):
		return Announcement
	}
	return Plain
}

const longestTraceback = 64 << 10

var (
	hasWord    = regexp.MustCompile(`\pL{2}`)
	exception  = regexp.MustCompile(`(?m)^[\w.]+(?:Error|Exception): .*`)
	stackFrame = regexp.MustCompile(`^(at |from |File "|#\d|\.\.\. \d|goroutine \d|\[signal |created by )|\.go:\d+|\(0x|\(\.\.\.\)$`)
)

// Of is what the cursor's record says went wrong, on one line: its text and its error, or the end of its traceback.
func Of(at *matching.Cursor, set *rules.Set) string {
	r := at.Record()
	var text string
	if v := set.Values[rules.ValueComplaint]; v != nil {
		text = at.Text(v)
	}
	if text != "" && WorthOf(set, text) == Announcement { // of several tracebacks, the last may only report the others
		for _, line := range slices.Backward(exception.FindAllString(r.Message[max(0, len(r.Message)-longestTraceback):], -1)) {
			if saysSomething(set, line) {
				return Clip(line)
			}
		}
	}
	if text != "" {
		_, rest, _ := strings.Cut(r.Message[max(strings.LastIndex(r.Message, text), 0):], "\n")
		return Clip(continued(set, text, rest))
	}
	text, rest, _ := strings.Cut(strings.TrimSpace(r.Text), "\n")
	if reason := strings.TrimSpace(cmp.Or(at.Text(set.Values[rules.ValueDetail]), fields.Reason(r))); text == "" {
		text = cmp.Or(reason, r.Message)
	} else if !strings.Contains(r.Text, reason) {
		text = join(text, reason)
	} else if rest == "" {
		_, rest, _ = strings.Cut(r.Message, "\n")
	}
	return Clip(continued(set, text, rest))
}

// continued adds to a first line that gives no reason the further line that does, or the one that its colon points to.
// "1 error for Settings" and "url\n  Field required" give "1 error for Settings: url: Field required".
func continued(set *rules.Set, text, rest string) string {
	const mostLines, longestLine = 12, 1000
	if rest == "" || WorthOf(set, text) == Reason && !isOpen(text) {
		return text
	}
	var lines []string
	for line := range strings.Lines(rest) {
		if line = strings.TrimSpace(line); len(lines) == mostLines || stackFrame.MatchString(line) {
			break
		} else if hasWord.MatchString(line) && !strings.Contains(text, line) {
			lines = append(lines, line[:min(len(line), longestLine)])
		}
	}
	for i, line := range lines {
		if WorthOf(set, line) != Reason {
			continue
		}
		if i > 0 && !strings.ContainsAny(lines[i-1], " :") { // a word alone on its line names what the next is about
			line = join(lines[i-1], line)
		}
		return join(text, line)
	}
	if i := slices.IndexFunc(lines, func(line string) bool { return saysSomething(set, line) }); i >= 0 && !saysSomething(set, text) {
		return join(text, lines[i])
	}
	return text
}

// IsHarmless reports whether the cursor's record is noise whenever it is logged, and so no reason for a failure.
func IsHarmless(at *matching.Cursor, set *rules.Set) bool {
	return slices.ContainsFunc(set.Noise, func(n *rules.Noise) bool { return len(n.During.Rules) == 0 && at.Holds(n.Match) })
}

func saysSomething(set *rules.Set, text string) bool {
	return !isOpen(text) && WorthOf(set, text) != Announcement
}

// isOpen reports whether a line leaves its point to the next.
func isOpen(text string) bool { return strings.HasSuffix(strings.TrimSpace(text), ":") }

func join(outer, inner string) string { return strings.TrimRight(outer, ".: ") + ": " + inner }

// Clip makes one line of a text, and keeps both ends of a long one: the first says what failed, the last why.
func Clip(text string) string {
	const head, tail = 200, 300
	if len(text) > 4*(head+tail) {
		text = text[:2*head] + " … " + text[len(text)-2*tail:]
	}
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, `\"`, `"`)), " ")
	if len(text) > head+tail {
		text = text[:head] + " … " + text[len(text)-tail:]
	}
	return strings.Clone(strings.ToValidUTF8(text, ""))
}
