package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/analyze/internal/rules"
	"braid/index/analyze/internal/wording"
	"braid/index/internal/match"
	"braid/index/internal/pattern"
	"braid/model"
)

const (
	// A term is first tried only if it is short enough to read, and then, for want of one, longer.
	fewAlternatives, manyAlternatives, mostAlternatives = 8, 40, 150
	// maxReread bounds the records that are read again for one term. Context is seldom opened, and gets less.
	maxReread, maxRereadForContext = 30000, 5000
)

// narrowing builds a finding's query. It starts from the rule's match, and adds a term only if
// that sheds some of the rule's other matches and none of the finding's own.
type narrowing struct {
	at           *matching.Cursor
	own, others  []matching.Match
	terms        []model.Query
	buffer       []byte
	mostReread   int
	alternatives int // the most that a term may have
}

// shed drops the other matches that keeps refuses, and reports whether there were any.
func (n *narrowing) shed(keeps func(matching.Match) bool) bool {
	before := len(n.others)
	n.others = slices.DeleteFunc(n.others, func(m matching.Match) bool { return !keeps(m) })
	return len(n.others) < before
}

func (n *narrowing) try(term model.Query, keeps func(matching.Match) bool) {
	refuses := func(m matching.Match) bool { return !keeps(m) }
	if n.at.Ctx.Err() == nil && slices.ContainsFunc(n.others, refuses) && !slices.ContainsFunc(n.own, refuses) {
		n.shed(keeps)
		n.terms = append(n.terms, term)
	}
}

func (n *narrowing) canReread() bool { return len(n.own)+len(n.others) <= n.mostReread }

// gather lists what take gives for the finding's own records, unless one gives nothing or they are too many.
func (n *narrowing) gather(take func(matching.Match) string) (texts []string, ok bool) {
	if len(n.others) == 0 {
		return nil, false
	}
	set := map[string]bool{}
	last := ""
	for _, m := range n.own {
		if text := take(m); text != last || text == "" {
			last = strings.Clone(text)
			set[last] = true
		}
		if last == "" || len(set) > n.alternatives {
			return nil, false
		}
	}
	return slices.Sorted(maps.Keys(set)), true
}

// byHeaders names the pods, nodes and components of the finding's own records. It goes through the others once, as they can be many.
func (n *narrowing) byHeaders() {
	type term struct {
		key    model.Key
		take   func(index.Header) string
		names  []string
		useful bool
	}
	var terms []*term
	offer := func(key model.Key, take func(index.Header) string) bool {
		names, ok := n.gather(func(m matching.Match) string { return take(m.Header()) })
		if ok = ok && !strings.Contains(strings.Join(names, ""), "*"); ok {
			terms = append(terms, &term{key: key, take: take, names: names})
		}
		return ok
	}
	if !offer(model.KeyPod, func(h index.Header) string { return n.at.NamesOf(h).Term }) {
		offer(model.KeyNamespace, func(h index.Header) string { return n.at.PodOf(h).Namespace })
	}
	offer(model.KeyNode, func(h index.Header) string { return n.at.Index.ShortNode(h.Node) })
	offer(model.KeyComponent, func(h index.Header) string { return h.Component })
	if len(terms) == 0 {
		return
	}
	n.shed(func(m matching.Match) bool {
		h := m.Header()
		for _, t := range terms {
			if !slices.Contains(t.names, t.take(h)) {
				t.useful = true
				return false
			}
		}
		return true
	})
	for _, t := range terms {
		if t.useful {
			n.terms = append(n.terms, model.Term(t.key, t.names...))
		}
	}
}

func (n *narrowing) byValues(rule *rules.Finding) {
	for _, name := range matching.Distinct(slices.Concat(rule.Group, rule.Per)) {
		n.byValue(rule.Values[name])
	}
	for _, s := range rule.Unless.Rules {
		for _, name := range s.Same {
			n.byValue(s.Values[name])
		}
	}
}

// byValue searches for the texts that a value had, and for a cause, first for the longest piece that does not vary.
func (n *narrowing) byValue(v *rules.Value) {
	if v.FromIndex || !n.canReread() {
		return
	}
	whole := func(m matching.Match) string { return n.at.On(m).Text(v) }
	if v.Name == rules.ValueCause {
		n.byTexts(func(m matching.Match) (longest string) {
			n.buffer = pattern.AppendText(n.buffer[:0], whole(m))
			for piece := range strings.FieldsFuncSeq(string(n.buffer), func(r rune) bool { return strings.ContainsRune(`<*>{…}"\`, r) }) {
				if piece = strings.Trim(piece, " :,"); len(piece) > len(longest) {
					longest = piece
				}
			}
			return longest
		})
	}
	if v.Name != rules.ValueCause || n.alternatives == fewAlternatives { // whole causes are long
		n.byTexts(whole)
	}
}

func (n *narrowing) byTexts(take func(matching.Match) string) {
	texts, ok := n.gather(take)
	if ok && !slices.ContainsFunc(texts, func(text string) bool { return text != wording.OneLine(text) }) {
		if term, err := match.Compile(model.Text(texts...)); err == nil {
			n.try(model.Text(texts...), func(m matching.Match) bool { return n.at.At(m.Row).Holds(term) })
		}
	}
}

// byEpisodes leaves out the longest pauses in the finding's own records that others fall into.
func (n *narrowing) byEpisodes() {
	const shortestPause = 30 * time.Second
	ix := n.at.Index
	type pause struct{ from, to time.Time }
	var pauses []pause
	for i := 1; i < len(n.own) && len(n.others) > 0; i++ {
		p := pause{moment.JustAfter(n.own[i-1].Time()), n.own[i].Time()}
		if p.to.Sub(p.from) < shortestPause {
			continue
		}
		if next, _ := matching.Position(n.others, n.own[i-1].Row); next < len(n.others) && n.others[next].Row <= n.own[i].Row {
			pauses = append(pauses, p)
		}
	}
	slices.SortStableFunc(pauses, func(a, b pause) int { return cmp.Compare(b.to.Sub(b.from), a.to.Sub(a.from)) })
	for _, p := range pauses[:min(len(pauses), n.alternatives)] {
		from, to := ix.RowAt(p.from), ix.RowAt(p.to)
		n.try(model.Not(moment.Between(p.from, p.to)), func(m matching.Match) bool { return m.Row < from || m.Row >= to })
	}
}

// byExclusion names what is left of the other matches: their pods, or stretches of those pods' time.
func (n *narrowing) byExclusion() {
	if len(n.others) == 0 || !n.canReread() {
		return
	}
	type stretch struct {
		pod         string
		first, last time.Time
	}
	var stretches []*stretch
	open, shared := map[string]*stretch{}, map[string]bool{}
	for _, m := range matching.Merge(n.own, n.others) {
		h := m.Header()
		switch pod := n.at.NamesOf(h).Term; {
		case pod == "" || h.Time.IsZero():
		case holdsRow(n.own, m.Row):
			open[pod], shared[pod] = nil, true
		case open[pod] == nil:
			open[pod] = &stretch{pod, h.Time, h.Time}
			stretches = append(stretches, open[pod])
		default:
			open[pod].last = h.Time
		}
	}
	if len(stretches) > n.alternatives {
		return
	}
	var strangers []string
	for _, s := range stretches {
		if !shared[s.pod] {
			strangers = append(strangers, s.pod)
			continue
		}
		until := moment.JustAfter(s.last)
		n.try(model.Not(model.And(model.Term(model.KeyPod, s.pod), moment.Between(s.first, until))), func(m matching.Match) bool {
			h := m.Header()
			return n.at.NamesOf(h).Term != s.pod || h.Time.Before(s.first) || !h.Time.Before(until)
		})
	}
	n.try(model.Not(model.Term(model.KeyPod, strangers...)), func(m matching.Match) bool {
		return !slices.Contains(strangers, n.at.NamesOf(m.Header()).Term)
	})
}

// byPattern comes late, since an ID tells a reader nothing.
func (n *narrowing) byPattern() {
	if !n.canReread() {
		return
	}
	id := func(m matching.Match) string { return n.at.At(m.Row).PatternID() }
	if ids, ok := n.gather(id); ok {
		n.try(model.Term(model.KeyPattern, ids...), func(m matching.Match) bool { return slices.Contains(ids, id(m)) })
	}
}
