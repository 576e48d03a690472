package match

import (
	"fmt"
	"strings"

	"braid/index/internal/aggregate"
	"braid/index/internal/bitset"
	"braid/model"
)

// searchAndExplain is search that says why a term selects nothing, or what it had to assume. An empty answer would read as health.
func (f *filter) searchAndExplain(q *Query, within bitset.Set) (bitset.Set, error) {
	ids, err := f.search(q.text, within)
	if err != nil {
		return nil, err
	}
	if c := q.text.comparison; c != nil {
		f.warnOfUnits(q.Source, c)
	}
	// A group of values to leave out often lists every program's name for a field, and most bundles lack some.
	if ids.Count() > 0 || within.Count() == 0 || f.excluding > 0 && q.text.comparison == nil {
		return ids, nil
	}
	f.warnOfLookalike(q.Source)
	if name, isField := q.Source.Key.Field(); isField {
		err = f.warnOfAbsentField(name)
	}
	return ids, err
}

func (f *filter) warnOfUnits(q model.Query, c *comparison) {
	switch compared := c.metFitting.Load() || c.metPlain.Load() || c.metUnit.Load(); {
	case c.metPlain.Load():
		f.warn(fmt.Sprintf("%s: some values have no unit, and are taken as %s", q, c.Bound.Unit))
	case c.metUnit.Load():
		f.warn(fmt.Sprintf("%s: the values are durations, so %s is taken as seconds; write a unit, as in %[2]sms", q, q.Values[0]))
	case !compared && c.metOtherUnit.Load():
		f.warn(fmt.Sprintf("%s: a duration cannot be compared with a size, so it selects nothing", q))
	case !compared && c.metText.Load():
		f.warn(fmt.Sprintf("%s: none of the values is a number, so it selects nothing", q))
	}
}

// warnOfLookalike catches took>200ms and field.took:>200ms, which are a text and a value.
func (f *filter) warnOfLookalike(q model.Query) {
	if len(q.Values) != 1 || !strings.ContainsAny(q.Values[0], "<>") {
		return
	}
	spelt := string(q.Key) + q.Values[0]
	if q.Op == model.OpText {
		spelt = string(model.FieldKey(spelt))
	}
	if meant, err := model.ParseQuery(spelt); err == nil && meant.Op.Compares() {
		f.warn(fmt.Sprintf("%s is taken as text, and is not found; to compare, write %s", q, meant))
	}
}

func (f *filter) warnOfAbsentField(name string) error {
	having, err := f.search(fieldTest(name, []string{"*"}), f.All().IDs())
	if err == nil && having.Count() == 0 {
		f.warn(fmt.Sprintf("no record has %s%s", model.FieldKey(name), aggregate.Suggest(f.ctx, f.All(), name)))
	}
	return err
}
