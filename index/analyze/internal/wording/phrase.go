// Package wording puts what was found into words for a person.
package wording

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

const (
	// MaxSample is how many records are read to find a value's commonest text.
	MaxSample = 100
	maxListed = 3
	somePod   = "a pod"
)

// Subject is what a phrase speaks of.
type Subject struct {
	Values       map[string]*rules.Value
	Matches      []matching.Match
	Duration     time.Duration
	Intermittent bool
	Times        int
	Known        map[string]string // values that the records do not state themselves
	Quoted       string            // the finding's cause, which settles a tie between texts

	terse   bool     // lists name one thing, and count the rest
	bare    bool     // names stand without their namespace
	without []string // the blanks whose optional parts are left out
	filled  map[blank]string
}

// blank is one way to fill in a word. A title that is tried several times reads its records once for each.
type blank struct {
	rules.Word
	optional, terse, bare bool
}

// Fill writes a phrase with its blanks filled in.
func Fill(at *matching.Cursor, p *rules.Phrase, s Subject) string {
	var out strings.Builder
	for _, part := range p.Parts {
		filled, whole := "", true
		for _, w := range part.Words {
			text := w.Text
			if w.Name != "" {
				if text = s.blank(at, w, part.Optional); text == "" {
					text, whole = unknown(w.Name), false
				}
			}
			if out.Len()+len(filled) == 0 && w.Name != "" && (strings.HasPrefix(text, "all ") && w.Name == rules.ValueNode || text == somePod) {
				text = "A" + text[1:]
			}
			filled, whole = filled+text, whole && !slices.Contains(s.without, w.Name)
		}
		if whole || !part.Optional {
			out.WriteString(filled)
		}
	}
	return out.String()
}

// unknown stands for a value that no record gives.
func unknown(name string) string {
	if name == rules.ValueWorkload || name == rules.ValuePod {
		return somePod
	}
	return "(unknown " + name + ")"
}

func (s Subject) blank(at *matching.Cursor, w rules.Word, optional bool) string {
	switch {
	case w.Name == rules.BlankDuration:
		if s.Intermittent {
			return Duration(s.Duration) + " (on and off)"
		}
		return Duration(s.Duration)
	case w.Name == rules.BlankTimes && s.Times == 2:
		return "twice"
	case w.Name == rules.BlankTimes && s.Times > 2:
		return strconv.Itoa(s.Times) + " times"
	case w.Name == rules.BlankTimes:
		return ""
	}
	if text, ok := s.Known[w.Name]; ok {
		return text
	}
	key := blank{w, optional, s.terse && s.Values[w.Name].FromIndex, s.bare && s.Values[w.Name].FromIndex}
	text, ok := s.filled[key]
	if !ok {
		text = s.read(at, w, optional)
	}
	if s.filled != nil {
		s.filled[key] = text
	}
	return text
}

// read sums up a value over the subject's records.
func (s Subject) read(at *matching.Cursor, w rules.Word, optional bool) string {
	v := s.Values[w.Name]
	if w.Summary == "first" {
		for _, m := range s.Matches[:min(len(s.Matches), MaxSample)] {
			if text := at.On(m).Text(v); text != "" {
				return strings.Clone(OneLine(text))
			}
		}
	}
	counts := s.count(at, v, w.Summary != "")
	if v.Name == rules.ValueCause && w.Summary == "" && len(counts) > 1 {
		texts := commonestFirst(counts)
		if i := slices.IndexFunc(texts, func(text string) bool { return strings.Contains(s.Quoted, text) }); i >= 0 && counts[texts[i]] == counts[texts[0]] {
			return texts[i]
		}
	}
	if v.FromIndex && v.Name == rules.ValueNode && w.Summary == "" {
		if len(counts) >= maxListed && len(counts) == len(at.Index.Nodes()) {
			return fmt.Sprintf("all %d nodes", len(counts))
		} else if len(counts) > maxListed {
			return fmt.Sprintf("%d nodes", len(counts))
		}
	}
	if optional && !v.FromIndex && v.Name != rules.ValueCause && w.Summary == "" && len(counts) > maxListed {
		return "" // a detail that so many differ in tells nothing
	}
	if s.terse && v.FromIndex && w.Summary == "" && len(counts) > 1 {
		if v.Name == rules.ValueNode {
			return fmt.Sprintf("%d nodes", len(counts))
		}
		return fmt.Sprintf("%s and %d more", commonestFirst(counts)[0], len(counts)-1)
	}
	return sumUp(counts, w)
}

// count says how many records have each text of a value. Where they must be read for it, it takes a sample, unless exact is set.
func (s Subject) count(at *matching.Cursor, v *rules.Value, exact bool) map[string]int {
	counts, best := map[string]int{}, len(v.Sources)
	add := func(records int) {
		text, rank := at.RankedText(v)
		if v.Name == rules.ValueCause && rank != best { // one record that states the cause well beats many that do not
			if rank > best {
				return
			}
			counts, best = map[string]int{}, rank
		}
		if !v.FromIndex {
			text = strings.Clone(OneLine(text))
		} else if s.bare {
			text = withoutNamespace(text)
		}
		if text != "" {
			counts[text] += records
		}
	}
	if v.FromIndex && v.Name != rules.ValueObject && v.Name != rules.ValueController {
		at.Alike(s.Matches, add)
		return counts
	}
	step := 1
	if !exact {
		step += len(s.Matches) / MaxSample
	}
	for i := 0; i < len(s.Matches) && (i%MaxSample > 0 || at.Ctx.Err() == nil); i += step {
		at.On(s.Matches[i])
		add(1)
	}
	return counts
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// List names the commonest of some texts, given how often each was seen.
func List(counts map[string]int) string { return sumUp(counts, rules.Word{}) }

// sumUp puts the texts that a value had, each with how often, into a few words.
func sumUp(counts map[string]int, w rules.Word) string {
	texts := commonestFirst(counts)
	for i := range texts[:min(len(texts), maxListed)] {
		texts[i] = OneLine(texts[i])
	}
	switch {
	case len(texts) == 0:
		return ""
	case w.Summary == "count":
		return strconv.Itoa(len(texts))
	case w.Summary == "max":
		return largest(texts)
	case w.Name == rules.ValueCause:
		return texts[0]
	case len(texts) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(texts[:maxListed-1], ", "), len(texts)-maxListed+1)
	}
	slices.Sort(texts)
	return joinWithAnd(texts)
}

func joinWithAnd(texts []string) string {
	last := len(texts) - 1
	if last == 0 {
		return texts[0]
	}
	return strings.Join(texts[:last], ", ") + " and " + texts[last]
}

// largest picks among durations or numbers.
func largest(texts []string) string {
	size := func(text string) float64 {
		if d, err := time.ParseDuration(text); err == nil {
			return d.Seconds()
		}
		number, _ := strconv.ParseFloat(text, 64)
		return number
	}
	text := slices.MaxFunc(texts, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
	if d, err := time.ParseDuration(text); err == nil && d > time.Second {
		return d.Round(time.Second / 10).String()
	} else if err == nil && d > time.Millisecond {
		return d.Round(time.Millisecond).String()
	}
	return text
}

// Duration is empty under a second, which is no span worth naming.
func Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Second:
		return ""
	case d >= 3*day:
		return strconv.Itoa(int(d.Round(day)/day)) + " days"
	case d >= time.Hour:
		return strings.Replace(strings.TrimSuffix(d.Round(time.Minute).String(), "0s"), "h0m", "h", 1)
	}
	return strings.Replace(d.Round(time.Second).String(), "m0s", "m", 1)
}

// OneLine fits text from a log into a title.
func OneLine(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	if len(text) > matching.MaxValue {
		text = text[:matching.MaxValue] + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, `\"`, `"`), "")
}
