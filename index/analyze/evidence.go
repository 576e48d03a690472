package analyze

import (
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"braid/index"
	"braid/index/internal/pattern"
	"braid/model"
)

const (
	// A term is first tried only if it is short enough to read, and then, for want of one, longer.
	fewAlternatives, manyAlternatives, mostAlternatives = 8, 40, 150
	// maxReread bounds the records that are read again for one term.
	maxReread = 30000
)

// narrowing builds a finding's query. It starts from the rule's match, and adds a term only if
// that sheds some of the rule's other hits and none of the finding's own.
type narrowing struct {
	at           *cursor
	own, others  []index.Row
	terms        []model.Query
	patterns     map[index.Row]string
	alternatives int // the most that a term may have
}

// queryFor returns a query for an incident's hits, and the number of records that it selects.
// That is more than the hits only where no term can tell them from the rule's others.
func (a *analysis) queryFor(at *cursor, in *incident, hits []hit) (model.Query, int) {
	rule := in.rule
	n := narrowing{at: at, own: appendRows(nil, hits), patterns: map[index.Row]string{}, alternatives: fewAlternatives}
	first, last := a.ix.Header(n.own[0]).Time, a.ix.Header(n.own[len(n.own)-1]).Time
	since, until := first.Truncate(time.Second), last.Truncate(time.Second).Add(time.Second)
	dated := !first.IsZero() && !last.IsZero()
	candidates := a.hits[rule.match]
	if dated {
		position := func(t time.Time) int {
			row := a.ix.RowAt(t)
			return sort.Search(len(candidates), func(i int) bool { return candidates[i].row >= row })
		}
		candidates = candidates[position(since):position(until)]
	}
	match := n.start(rule.match, hits, candidates)
	if in.rest == nil || n.canReread() {
		n.byHeaders()
	}
	n.try(model.Not(model.Term(model.KeyIs, "noise")), func(row index.Row) bool { return !a.noise.selection.Contains(row) })
	events := a.selection(model.Term(model.KeyComponent, eventsComponent))
	n.try(model.Not(model.Term(model.KeyComponent, eventsComponent)), func(row index.Row) bool { return !events.Contains(row) })
	for _, c := range rule.except {
		if slices.ContainsFunc(n.others, func(row index.Row) bool { return holdsRow(a.excepted[rule][c], row) }) {
			n.shed(func(row index.Row) bool { return !holdsRow(a.excepted[rule][c], row) && !c.holds(at.moveTo(row)) })
			n.terms = append(n.terms, model.Not(c.query))
		}
	}
	if rule.fallback {
		a.shedClaimed(&n)
	}
	n.byValues(rule)
	if dated {
		from, to := a.ix.RowAt(first), a.ix.RowAt(last.Add(time.Nanosecond))
		if n.shed(func(row index.Row) bool { return row >= from }) {
			since = first
		}
		if n.shed(func(row index.Row) bool { return row < to }) {
			until = justAfter(last)
		}
	}
	n.byExclusion()
	n.byPattern()
	if n.canReread() {
		n.alternatives = manyAlternatives
		n.byHeaders()
		n.byValues(rule)
		n.byPattern()
		n.byExclusion()
		n.alternatives = mostAlternatives
		n.byPattern()
		n.byExclusion()
	}
	if dated {
		n.terms = append(n.terms, between(since, until))
	}
	return model.And(match, model.And(n.terms...)), len(n.own) + len(n.others)
}

// shedClaimed leaves out of a fallback rule's query what the other rules took.
func (a *analysis) shedClaimed(n *narrowing) {
	claimed := slices.DeleteFunc(slices.Clone(n.others), func(row index.Row) bool { return !a.claimed.Contains(row) })
	for _, rule := range a.rules.findings {
		if rule.fallback {
			continue
		}
		var seen witness
		var taken []index.Row
		for _, h := range a.hits[rule.match] {
			if holdsRow(claimed, h.row) {
				seen, taken = seen|h.witness, append(taken, h.row)
			}
		}
		if len(taken) > 0 && n.shed(func(row index.Row) bool { return !holdsRow(taken, row) }) {
			q, _ := rule.match.prune(seen)
			n.terms = append(n.terms, model.Not(q))
		}
	}
}

// start cuts the match down to the alternatives that the finding's hits met, and lists the other hits that meet those.
func (n *narrowing) start(match *condition, own, all []hit) model.Query {
	var seen witness
	for _, h := range own {
		seen |= h.witness
	}
	if len(all)-len(own) > maxReread {
		seen = match.allLeaves()
	}
	q, _ := match.prune(seen)
	pruned := compile(q)
	for _, h := range all {
		if len(own) > 0 && own[0].row == h.row {
			own = own[1:]
		} else if h.witness&^seen == 0 || pruned.holds(n.at.moveTo(h.row)) {
			n.others = append(n.others, h.row)
		}
	}
	return q
}

func holdsRow(sorted []index.Row, row index.Row) bool {
	_, found := slices.BinarySearch(sorted, row)
	return found
}

// justAfter is the earliest until: that takes in t, with no more digits than t has.
func justAfter(t time.Time) time.Time {
	if t.Equal(t.Truncate(time.Microsecond)) {
		return t.Add(time.Microsecond)
	}
	return t.Add(time.Nanosecond)
}

func between(since, until time.Time) model.Query {
	return model.And(model.Term(model.KeySince, since.Format(time.RFC3339Nano)), model.Term(model.KeyUntil, until.Format(time.RFC3339Nano)))
}

// shed drops the other hits that keeps refuses, and reports whether there were any.
func (n *narrowing) shed(keeps func(index.Row) bool) bool {
	before := len(n.others)
	n.others = slices.DeleteFunc(n.others, func(row index.Row) bool { return !keeps(row) })
	return len(n.others) < before
}

func (n *narrowing) try(term model.Query, keeps func(index.Row) bool) {
	refuses := func(row index.Row) bool { return !keeps(row) }
	if n.at.ctx.Err() == nil && slices.ContainsFunc(n.others, refuses) && !slices.ContainsFunc(n.own, refuses) {
		n.shed(keeps)
		n.terms = append(n.terms, term)
	}
}

func (n *narrowing) canReread() bool { return len(n.own)+len(n.others) <= maxReread }

// gather lists what take gives for the finding's own records, unless one gives nothing or they are too many.
func (n *narrowing) gather(take func(index.Row) string) (texts []string, ok bool) {
	if len(n.others) == 0 {
		return nil, false
	}
	set := map[string]bool{}
	for _, row := range n.own {
		text := take(row)
		if !set[text] {
			set[strings.Clone(text)] = true
		}
		if text == "" || len(set) > n.alternatives {
			return nil, false
		}
	}
	return slices.Sorted(maps.Keys(set)), true
}

func (n *narrowing) byHeaders() {
	ix := n.at.ix
	byName := func(key model.Key, take func(index.Header) string) bool {
		name := func(row index.Row) string { return take(ix.Header(row)) }
		names, ok := n.gather(name)
		if ok = ok && !strings.Contains(strings.Join(names, ""), "*"); ok {
			n.try(model.Term(key, names...), func(row index.Row) bool { return slices.Contains(names, name(row)) })
		}
		return ok
	}
	byPod := byName(model.KeyPod, func(h index.Header) string { return n.at.namesOf(h).term })
	if !byPod {
		byName(model.KeyNamespace, func(h index.Header) string { return podOf(ix, h).Namespace })
	}
	byName(model.KeyNode, func(h index.Header) string { return ix.ShortNode(h.Node) })
	byName(model.KeyComponent, func(h index.Header) string { return h.Component })
}

func (n *narrowing) byValues(rule *findingRule) {
	for _, name := range distinct(slices.Concat(rule.group, rule.per)) {
		n.byValue(rule.values[name])
	}
	for _, s := range rule.unless.rules {
		for _, name := range s.same {
			n.byValue(s.values[name])
		}
	}
}

// byValue searches for the texts that a value had, and for a cause, first for the longest piece that does not vary.
func (n *narrowing) byValue(v *value) {
	if v.fromHeader != nil || !n.canReread() {
		return
	}
	whole := func(row index.Row) string { return v.text(n.at.moveTo(row)) }
	if v.name == valueCause {
		n.byTexts(func(row index.Row) (longest string) {
			n.at.buffer = pattern.AppendText(n.at.buffer[:0], whole(row))
			for piece := range strings.FieldsFuncSeq(string(n.at.buffer), func(r rune) bool { return strings.ContainsRune(`<*>{…}"\`, r) }) {
				if piece = strings.Trim(piece, " :,"); len(piece) > len(longest) {
					longest = piece
				}
			}
			return longest
		})
	}
	if v.name != valueCause || n.alternatives == fewAlternatives { // whole causes are long
		n.byTexts(whole)
	}
}

func (n *narrowing) byTexts(take func(index.Row) string) {
	texts, ok := n.gather(take)
	if ok && !slices.ContainsFunc(texts, func(text string) bool { return text != oneLine(text) }) {
		term := compile(model.Text(texts...))
		n.try(model.Text(texts...), func(row index.Row) bool { return term.holds(n.at.moveTo(row)) })
	}
}

// byExclusion names what is left of the other hits: their pods, or stretches of those pods' time.
func (n *narrowing) byExclusion() {
	if len(n.others) == 0 || !n.canReread() {
		return
	}
	type stretch struct {
		pod         string
		first, last time.Time
	}
	ix := n.at.ix
	var stretches []*stretch
	open, shared := map[string]*stretch{}, map[string]bool{}
	for _, row := range slices.Sorted(slices.Values(slices.Concat(n.own, n.others))) {
		h := ix.Header(row)
		switch pod := n.at.namesOf(h).term; {
		case pod == "" || h.Time.IsZero():
		case holdsRow(n.own, row):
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
		until := justAfter(s.last)
		n.try(model.Not(model.And(model.Term(model.KeyPod, s.pod), between(s.first, until))), func(row index.Row) bool {
			h := ix.Header(row)
			return n.at.namesOf(h).term != s.pod || h.Time.Before(s.first) || !h.Time.Before(until)
		})
	}
	n.try(model.Not(model.Term(model.KeyPod, strangers...)), func(row index.Row) bool {
		return !slices.Contains(strangers, n.at.namesOf(ix.Header(row)).term)
	})
}

// byPattern comes late, since an ID tells a reader nothing.
func (n *narrowing) byPattern() {
	if !n.canReread() {
		return
	}
	id := func(row index.Row) string {
		if n.patterns[row] == "" {
			n.patterns[row] = index.PatternID(n.at.moveTo(row).record())
		}
		return n.patterns[row]
	}
	if ids, ok := n.gather(id); ok {
		n.try(model.Term(model.KeyPattern, ids...), func(row index.Row) bool { return slices.Contains(ids, id(row)) })
	}
}
