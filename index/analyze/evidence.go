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

// maxAlternatives keeps a term short enough to read.
const maxAlternatives = 12

// narrowing builds a finding's query. It starts from the rule's match, and adds a term only if
// that sheds some of the rule's other hits and none of the finding's own.
type narrowing struct {
	at          *cursor
	own, others []index.Row
	terms       []model.Query
}

// queryFor returns a query for the hits, and the number of records that it selects.
// That is more than the hits only where no readable term can tell them from the rule's others.
func (a *analysis) queryFor(at *cursor, rule *findingRule, hits []hit) (model.Query, int) {
	n := narrowing{at: at, own: appendRows(nil, hits)}
	var seen witness
	for _, h := range hits {
		seen |= h.witness
	}
	match, _ := rule.match.prune(seen)
	first, last := a.ix.Header(n.own[0]).Time, a.ix.Header(n.own[len(n.own)-1]).Time
	since, until := first.Truncate(time.Second), last.Truncate(time.Second).Add(time.Second)
	candidates := a.hits[rule.match]
	dated := !first.IsZero() && !last.IsZero()
	if dated {
		position := func(t time.Time) int {
			row := a.ix.RowAt(t)
			return sort.Search(len(candidates), func(i int) bool { return candidates[i].row >= row })
		}
		candidates = candidates[position(since):position(until)]
	}
	n.others = slices.DeleteFunc(appendRows(nil, candidates), func(row index.Row) bool {
		_, isOwn := slices.BinarySearch(n.own, row)
		return isOwn
	})

	n.byHeaders()
	n.shed(n.holds(compile(match)))
	n.try(model.Not(model.Term(model.KeyIs, "noise")), func(row index.Row) bool { return !a.noise.Contains(row) })
	n.tryQuery(model.Not(model.Term(model.KeyComponent, eventsComponent)))
	for _, c := range rule.except {
		n.tryQuery(model.Not(c.query))
	}
	for _, name := range distinct(slices.Concat(rule.group, rule.per)) {
		n.byValue(rule.values[name])
	}
	for _, s := range rule.unless.rules {
		for _, name := range s.same {
			n.byValue(s.values[name])
		}
	}
	n.byPattern()
	if dated {
		if n.shed(func(row index.Row) bool { return !a.ix.Header(row).Time.Before(first) }) {
			since = first
		}
		if n.shed(func(row index.Row) bool { return !a.ix.Header(row).Time.After(last) }) {
			until = last.Add(time.Nanosecond)
		}
		n.terms = append(n.terms, between(since, until))
	}
	return model.And(match, model.And(n.terms...)), len(n.own) + len(n.others)
}

func between(since, until time.Time) model.Query {
	return model.And(model.Term(model.KeySince, since.Format(time.RFC3339Nano)), model.Term(model.KeyUntil, until.Format(time.RFC3339Nano)))
}

func (n *narrowing) holds(c *condition) func(index.Row) bool {
	return func(row index.Row) bool { return c.holds(n.at.moveTo(row)) }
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

func (n *narrowing) tryQuery(term model.Query) { n.try(term, n.holds(compile(term))) }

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
		if text == "" || len(set) > maxAlternatives {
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
	byPod := byName(model.KeyPod, func(h index.Header) string {
		if pod := podOf(ix, h); pod.Namespace != "" && pod.Name != "" {
			return pod.FullName()
		}
		return ""
	})
	if !byPod {
		byName(model.KeyNamespace, func(h index.Header) string { return podOf(ix, h).Namespace })
	}
	byName(model.KeyNode, func(h index.Header) string { return headerValues[valueNode].fromHeader(ix, h) })
	byName(model.KeyComponent, func(h index.Header) string { return h.Component })
}

// byValue searches for the texts that a value had, or for a cause, the longest piece that does not vary.
func (n *narrowing) byValue(v *value) {
	if v.fromHeader != nil {
		return
	}
	texts, ok := n.gather(func(row index.Row) string {
		text := v.text(n.at.moveTo(row))
		if v.name != valueCause {
			return text
		}
		n.at.buffer = pattern.AppendText(n.at.buffer[:0], text)
		longest := ""
		for piece := range strings.FieldsFuncSeq(string(n.at.buffer), func(r rune) bool { return strings.ContainsRune(`<*>{…}"\`, r) }) {
			if piece = strings.Trim(piece, " :,"); len(piece) > len(longest) {
				longest = piece
			}
		}
		return longest
	})
	if ok && !slices.ContainsFunc(texts, func(text string) bool { return text != oneLine(text) }) {
		n.tryQuery(model.Text(texts...))
	}
}

// byPattern is the last resort, since an ID tells a reader nothing.
func (n *narrowing) byPattern() {
	id := func(row index.Row) string { return index.PatternID(n.at.moveTo(row).record()) }
	if ids, ok := n.gather(id); ok {
		n.try(model.Term(model.KeyPattern, ids...), func(row index.Row) bool { return slices.Contains(ids, id(row)) })
	}
}
