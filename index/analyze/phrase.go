package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"braid/index"
)

const (
	maxSample = 400 // records read to find a value's commonest text
	maxListed = 3
)

// phrase is text with {blanks}. A [part in brackets] is left out when a blank in it has no value.
type phrase struct {
	place place
	parts []phrasePart
}

type phrasePart struct {
	optional bool
	words    []word
}

// word is plain text, or a blank with the name of its value and how to sum that up.
type word struct{ text, name, summary string }

// The blanks that are not values of a record.
const (
	blankDuration = "duration"
	blankTimes    = "times"
)

func parsePhrase(text string, at place) (*phrase, error) {
	p := &phrase{place: at}
	for text != "" {
		plain, rest, opens := strings.Cut(text, "[")
		optional, rest, closes := strings.Cut(rest, "]")
		if opens && !closes {
			return nil, errors.New("a [ is never closed")
		}
		for i, part := range []string{plain, optional} {
			words, err := parseWords(part)
			if err != nil {
				return nil, err
			}
			p.parts = append(p.parts, phrasePart{i == 1, words})
		}
		text = rest
	}
	return p, nil
}

func parseWords(text string) (words []word, err error) {
	for {
		plain, rest, opens := strings.Cut(text, "{")
		if words = append(words, word{text: plain}); !opens {
			return words, nil
		}
		blank, rest, closes := strings.Cut(rest, "}")
		name, summary, _ := strings.Cut(blank, ":")
		if !closes || name == "" {
			return nil, errors.New("a { needs the name of a value and then a }")
		}
		if !slices.Contains([]string{"", "first", "max", "count"}, summary) {
			return nil, fmt.Errorf("{%s}: after the colon, use first, max or count", blank)
		}
		words, text = append(words, word{name: name, summary: summary}), rest
	}
}

func (p *phrase) valueNames() (names []string) {
	for _, part := range p.parts {
		for _, w := range part.words {
			if w.name != "" && w.name != blankDuration && w.name != blankTimes {
				names = append(names, w.name)
			}
		}
	}
	return names
}

// subject is what a phrase speaks of.
type subject struct {
	values       map[string]*value
	rows         []index.Row
	duration     time.Duration
	intermittent bool
	times        int
	known        map[string]string // values that the records do not state themselves
}

func (p *phrase) fill(at *cursor, s subject) string {
	var out strings.Builder
	for _, part := range p.parts {
		filled, whole := "", true
		for _, w := range part.words {
			text := w.text
			if w.name != "" {
				if text = s.blank(at, w, part.optional); text == "" {
					text, whole = "(unknown "+w.name+")", false
				}
			}
			filled += text
		}
		if whole || !part.optional {
			out.WriteString(filled)
		}
	}
	return out.String()
}

func (s subject) blank(at *cursor, w word, optional bool) string {
	switch {
	case w.name == blankDuration:
		if s.intermittent {
			return formatDuration(s.duration) + " (on and off)"
		}
		return formatDuration(s.duration)
	case w.name == blankTimes && s.times == 2:
		return "twice"
	case w.name == blankTimes && s.times > 2:
		return strconv.Itoa(s.times) + " times"
	case w.name == blankTimes:
		return ""
	case s.known[w.name] != "":
		return s.known[w.name]
	}
	v := s.values[w.name]
	if w.summary == "first" {
		for _, row := range s.rows[:min(len(s.rows), maxSample)] {
			if text := v.text(at.moveTo(row)); text != "" {
				return strings.Clone(oneLine(text))
			}
		}
	}
	step := 1
	if v.fromHeader == nil && w.summary == "" {
		step += len(s.rows) / maxSample
	}
	counts, best := map[string]int{}, len(v.sources)
	for i := 0; i < len(s.rows) && (i%maxSample > 0 || at.ctx.Err() == nil); i += step {
		text, rank := v.rankedText(at.moveTo(s.rows[i]))
		if v.name == valueCause && rank != best { // one record that states the cause well beats many that do not
			if rank > best {
				continue
			}
			counts, best = map[string]int{}, rank
		}
		if v.fromHeader == nil {
			text = strings.Clone(oneLine(text))
		}
		if text != "" {
			counts[text]++
		}
	}
	if v == headerValues[valueNode] && w.summary == "" {
		if len(counts) >= maxListed && len(counts) == len(at.ix.Nodes()) {
			return fmt.Sprintf("all %d nodes", len(counts))
		} else if len(counts) > maxListed {
			return fmt.Sprintf("%d nodes", len(counts))
		}
	}
	if optional && v.fromHeader == nil && v.name != valueCause && w.summary == "" && len(counts) > maxListed {
		return "" // a detail that so many differ in tells nothing
	}
	return sumUp(counts, w)
}

// sumUp puts the texts that a value had, each with how often, into a few words.
func sumUp(counts map[string]int, w word) string {
	texts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i := range texts[:min(len(texts), maxListed)] {
		texts[i] = oneLine(texts[i])
	}
	switch {
	case len(texts) == 0:
		return ""
	case w.summary == "count":
		return strconv.Itoa(len(texts))
	case w.summary == "max":
		return largest(texts)
	case w.name == valueCause && len(texts) > 1:
		return "e.g. " + texts[0]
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

// formatDuration is empty under a second, which is no span worth naming.
func formatDuration(d time.Duration) string {
	switch {
	case d < time.Second:
		return ""
	case d >= time.Hour:
		return strings.TrimSuffix(d.Round(time.Minute).String(), "0s")
	}
	return strings.Replace(d.Round(time.Second).String(), "m0s", "m", 1)
}

// oneLine fits text from a log into a title.
func oneLine(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	if len(text) > maxValue {
		text = text[:maxValue] + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, `\"`, `"`), "")
}
