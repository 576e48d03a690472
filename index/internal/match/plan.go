package match

import (
	"encoding/binary"
	"math"
	"slices"

	"braid/index/internal/bitset"
	"braid/index/internal/columns"
	"braid/index/internal/needle"
	"braid/index/internal/scan"
	"braid/model"
)

// Rules hold hundreds of phrases, and a pass over the text for each would take a minute a gigabyte.
// Instead each phrase is stood for by a gram: four bytes of one of its words. Words are spelt the same
// in a file and in a message (see package needle), so a record that lacks the gram cannot match, and one
// table lookup looks for all the grams at once. Only every second offset is looked up, so a word enters
// two grams a byte apart: wherever "lease" stands, either "leas" or "ease" is at an even offset.
//
// Which gram is rare depends on the bundle: "Sync" is in every other line of a kubelet's log.
// So they are counted in a sample of its records first. The choice changes the speed, never the result.
const (
	gramLength     = 4
	stride         = 2
	slotBits       = 16
	sampledRecords = 2000
	sampledBytes   = 1000 // of each record
)

// gramAt reads four bytes and blurs their case.
func gramAt(text []byte, at int) uint32 { return binary.LittleEndian.Uint32(text[at:]) | 0x20202020 }

// gramsAt is gramAt for eight bytes, from which the next grams are had by shifting.
func gramsAt(text []byte, at int) uint64 {
	return binary.LittleEndian.Uint64(text[at:]) | 0x2020202020202020
}

func slotOf(gram uint32) uint32 { return gram * 0x9e3779b1 >> (32 - slotBits) }

// plan says which of many queries are worth testing on a record.
type plan struct {
	alternatives []alternative
	steady       *grams // of words that every record of a shape has, or none
	exact        *grams // of the alternatives that have no such word; nil without any
	triggers     int
	wordless     []int // the alternatives that have no trigger and no bound to speak of, and are tried on every shape
	bounded      []bounded
	anyBounded   bitset.Set
}

// grams finds triggers by their grams.
type grams struct {
	slots   [1 << slotBits]uint32 // index into buckets; 0 is empty
	used    [1 << slotBits]uint8  // 1 where a slot is not empty; unlike slots, it mostly fits the first-level cache
	buckets [][]trigger
}

func newGrams() *grams { return &grams{buckets: [][]trigger{nil}} }

// alternative is a branch of a query's outermost OR, or the whole query where it has none.
type alternative struct {
	*Query
	owner int // index into the queries
}

// trigger is a gram that makes an alternative worth a closer look.
type trigger struct {
	gram        uint32
	word        string
	offset      int           // of the gram in the word
	fold        byte          // the bit that blurs case, or 0
	rest        needle.Filter // the other words that the record must have
	alternative int
	number      int
}

// bounded is the alternatives that are tried on every record that the columns allow, whatever its bytes.
type bounded struct {
	ids          bitset.Set
	alternatives []int
}

// gramCounts is how often each slot's grams stand in a sample of records.
type gramCounts [1 << slotBits]int32

func (e *Evaluator) plan(within *columns.Selection, queries []*Query) *plan {
	p := &plan{steady: newGrams(), anyBounded: bitset.New(e.table.IDs)}
	for owner, q := range queries {
		p.addAlternatives(q, owner)
	}
	counts := e.countGrams(within)
	byBound := map[string]int{}
	for i, a := range p.alternatives {
		if triggers, _ := counts.choose(a.Query, (*needle.Filter).Steady); triggers != nil {
			p.addTriggers(p.steady, triggers, i)
			continue
		}
		bound, name := e.bound(a.Query)
		if triggers, _ := counts.choose(a.Query, func(f *needle.Filter) *needle.Filter { return f }); triggers != nil && bound == nil {
			if p.exact == nil {
				p.exact = newGrams()
			}
			p.addTriggers(p.exact, triggers, i)
			continue
		}
		if bound == nil || a.cost() > 0 && bound.Count() > within.Len()/2 {
			p.wordless = append(p.wordless, i)
			continue
		}
		if _, ok := byBound[name]; !ok {
			byBound[name], p.bounded = len(p.bounded), append(p.bounded, bounded{ids: bound})
			p.anyBounded = p.anyBounded.Or(bound)
		}
		b := &p.bounded[byBound[name]]
		b.alternatives = append(b.alternatives, i)
	}
	p.bounded = slices.DeleteFunc(p.bounded, func(b bounded) bool { return b.ids.Count() == 0 })
	return p
}

func (p *plan) addAlternatives(q *Query, owner int) {
	if q.Source.Op != model.OpOr {
		p.alternatives = append(p.alternatives, alternative{q, owner})
		return
	}
	for _, arg := range q.args {
		p.addAlternatives(arg, owner)
	}
}

func (p *plan) addTriggers(g *grams, triggers []trigger, alternative int) {
	for _, t := range triggers {
		t.alternative, t.number = alternative, p.triggers
		p.triggers++
		bucket := &g.slots[slotOf(t.gram)]
		g.used[slotOf(t.gram)] = 1
		if *bucket == 0 {
			*bucket, g.buckets = uint32(len(g.buckets)), append(g.buckets, nil)
		}
		g.buckets[*bucket] = append(g.buckets[*bucket], t)
	}
}

// bound returns the records that pass the terms on columns which q insists on, and a name for that set. With no such term it is nil.
func (e *Evaluator) bound(q *Query) (ids bitset.Set, name string) {
	if q.term != "" {
		return e.ids(q), q.term
	}
	for _, arg := range q.args {
		switch {
		case q.Source.Op != model.OpAnd || arg.term == "":
		case ids == nil:
			ids, name = e.ids(arg), arg.term
		default:
			ids, name = ids.And(e.ids(arg)), name+" "+arg.term
		}
	}
	return ids, name
}

// countGrams reads every step-th record.
func (e *Evaluator) countGrams(within *columns.Selection) *gramCounts {
	counts, step := new(gramCounts), 1+within.Len()/sampledRecords
	reader := e.table.NewReader()
	var raw []byte
	for i := 0; i < within.Len(); i += step {
		raw, _ = reader.AppendSpans(raw[:0], e.table.Order[within.Row(i)], sampledBytes) // the scan reports a lost file
		for at := range len(raw) - gramLength + 1 {
			counts[slotOf(gramAt(raw, at))]++
		}
	}
	return counts
}

// choose returns the rarest set of grams of which a record must hold one for q to select it, and
// how often the sample held them. Where there is no such set, as for a negation, it is nil.
func (counts *gramCounts) choose(q *Query, filterOf func(*needle.Filter) *needle.Filter) (best []trigger, sampled int) {
	offer := func(triggers []trigger, count int) {
		if triggers != nil && (best == nil || count < sampled) {
			best, sampled = triggers, count
		}
	}
	switch {
	case q.text != nil:
		filter := filterOf(&q.text.Filter)
		for n, words := range filter.Words() {
			offer(counts.ofWords(words, filter.Without(n)))
		}
	case q.Source.Op == model.OpAnd:
		for _, arg := range q.args {
			offer(counts.choose(arg, filterOf))
		}
	case q.Source.Op == model.OpOr:
		for _, arg := range q.args {
			triggers, count := counts.choose(arg, filterOf)
			if triggers == nil {
				return nil, 0
			}
			best, sampled = append(best, triggers...), sampled+count
		}
	}
	return best, sampled
}

// ofWords picks the rarest two neighbouring grams of each word.
func (counts *gramCounts) ofWords(words []needle.Word, rest needle.Filter) (triggers []trigger, sampled int) {
	for _, word := range words {
		text := scan.BytesOf(word.Text)
		if len(text) < gramLength+stride-1 {
			return nil, 0
		}
		rarest, least := 0, int32(math.MaxInt32)
		for at := range len(text) - gramLength {
			if count := counts[slotOf(gramAt(text, at))] + counts[slotOf(gramAt(text, at+1))]; count < least {
				rarest, least = at, count
			}
		}
		for at := rarest; at < rarest+stride; at++ {
			t := trigger{gram: gramAt(text, at), word: word.Text, offset: at, rest: rest}
			if word.Fold {
				t.fold = 'a' - 'A'
			}
			triggers = append(triggers, t)
		}
		sampled += int(least) / stride
	}
	return triggers, sampled
}
