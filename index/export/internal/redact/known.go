package redact

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A title, a template or a table's cell is made of parts of records: cut short, or taken out from under the key
// that gave a value away. So whole records are read first, and what is found in them is then known by its
// spelling alone, whole or in part.

const (
	cutMark = "…"
	// shortestPart is the least of a value that is recognised where it was cut.
	shortestPart = 3
	// longestKnown bounds the memory for a value. What goes on from so long a start is the value too.
	longestKnown = 256
)

var seed = maphash.MakeSeed()

// spelling is text by which a value is known.
type spelling struct {
	text string
	value
}

// Learn notes the values in a whole text, for Summary. It gives out no stand-in, so the order of calls is of no account.
func (r *Redactor) Learn(text string) {
	const recentTexts = 1 << 16 // most messages of a log are repeats
	if r.recent == nil {
		r.recent = make([]uint64, recentTexts)
	}
	hash := maphash.String(seed, text)
	if r.recent[hash%recentTexts] == hash {
		return
	}
	r.recent[hash%recentTexts] = hash
	for _, m := range r.scanner.scan(text) {
		written := text[m.start:m.end]
		if r.learned[written] {
			continue
		}
		written, m.text = strings.Clone(written), strings.Clone(m.text)
		r.learned[written] = true
		r.table.know(written, m.value)
	}
}

func (t *Table) know(written string, v value) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sorted = false
	t.known = append(t.known, spelling{written[:min(len(written), longestKnown)], v})
	if !v.kind.isSecret() {
		return
	}
	if len(written) > longestKnown {
		t.known = append(t.known, spelling{written[len(written)-longestKnown:], v})
	}
	// A secret with spaces or signs in it can be cut at any of them.
	s := scanner{text: written[:min(len(written), longestKnown)]}
	for i := 1; i+shortestSecret <= len(s.text); i++ {
		if s.is(i, alphanumeric) && !s.is(i-1, alphanumeric) && !isWords(s.text[i:]) {
			t.known = append(t.known, spelling{s.text[i:], v})
		}
	}
	if first, _, more := strings.Cut(written, " "); more && !isWords(first) {
		t.known = append(t.known, spelling{first, v})
	}
}

// Summary is Text for what was made from texts that have been learned.
func (r *Redactor) Summary(text string) string {
	known := r.table.sortedKnown()
	matches := r.scanner.scan(text)
	s := &r.scanner
	for i := range len(text) {
		if text[i] > ' ' && (!s.is(i-1, alphanumeric) || !s.is(i, alphanumeric) || s.follows(i, `\n`, `\t`)) {
			matches = append(matches, s.knownAt(i, known)...)
		}
	}
	for i := 0; strings.Contains(text[i:], cutMark); {
		i = s.skipAny(i+strings.Index(text[i:], cutMark)+len(cutMark), " ", 1)
		matches = append(matches, s.knownEndAt(i, known)...)
	}
	return r.replace(text, matches)
}

func (t *Table) sortedKnown() []spelling {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.sorted {
		t.known = slices.SortedFunc(slices.Values(t.known), func(a, b spelling) int {
			return slices.Compare([]string{a.text, string(a.kind), a.value.text}, []string{b.text, string(b.kind), b.value.text})
		})
		t.known, t.sorted = slices.Compact(t.known), true
	}
	return t.known
}

// knownAt finds the known values that start at i: whole, or as far as a cut.
func (s *scanner) knownAt(start int, known []spelling) (matches []match) {
	for end := start + 1; end <= len(s.text); end++ {
		part := s.text[start:end]
		at, isWhole := slices.BinarySearchFunc(known, part, func(k spelling, part string) int { return strings.Compare(k.text, part) })
		if known = known[at:]; len(known) == 0 || !strings.HasPrefix(known[0].text, part) {
			break
		}
		v := known[0].value
		switch rest := s.text[end:]; {
		case isWhole && len(part) == longestKnown:
			return append(matches, match{start, s.skipRun(end, base64Byte|wordByte, '~'), v})
		case isWhole && len(part) == len(s.text):
		case isWhole && len(part) >= shortestSecret && !s.continues(start, end, v):
		case len(part) >= shortestPart && isCut(rest):
		case len(part) >= 2*shortestPart && v.kind.isSecret() && !s.is(end, alphanumeric) && !isName(part):
		default:
			continue
		}
		matches = append(matches, match{start, end, v})
	}
	return matches
}

func isCut(rest string) bool { return strings.HasPrefix(strings.TrimPrefix(rest, " "), cutMark) }

// knownEndAt finds the rest of a known value whose start was cut off before i.
func (s *scanner) knownEndAt(start int, known []spelling) (matches []match) {
	if start+shortestPart > len(s.text) {
		return nil
	}
	for _, k := range known {
		for rest := k.text; ; rest = rest[1:] {
			at := strings.Index(rest, s.ahead(start, shortestPart))
			if at < 0 {
				break
			}
			rest = rest[at:]
			end := start
			for end-start < len(rest) && s.at(end) == rest[end-start] {
				end++
			}
			if end-start == len(rest) && !s.is(end, alphanumeric) || isCut(s.text[end:]) {
				matches = append(matches, match{start, end, k.value})
			}
		}
	}
	return matches
}

// continues reports whether the text from start to end is only a part of some other word, as 1.2.3.4 is of 1.2.3.45.
func (s *scanner) continues(start, end int, v value) bool {
	if s.is(end, alphanumeric) && s.is(end-1, alphanumeric) {
		return true
	}
	if v.kind.isSecret() { // the password "postgres" must not give itself away in the pod postgres-0
		return isWords(s.text[start:end]) && (s.is(start-1, wordByte) || s.is(end, wordByte) && s.is(end+1, alphanumeric))
	}
	return s.at(end) == '.' && s.is(end+1, alphanumeric) || s.is(start-1, dot) && s.is(start-2, digit)
}
