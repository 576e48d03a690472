package analyze

import (
	"reflect"
	"testing"

	"braid/index"
	"braid/index/demo"
)

func TestFirstPatternsAreThoseOfTheWholeList(t *testing.T) {
	rules := must(LoadRules())
	ix := openDemo(t, rules, demo.Options{Size: 2e6})
	all := must(must(LoadRules()).Patterns(t.Context(), ix.All(), 4))
	for _, limit := range []int{0, 1, 15, 40, len(all) + 1} {
		first, total, err := rules.FirstPatterns(t.Context(), ix.All(), 4, limit)
		if want := all[:min(limit, len(all))]; err != nil || total != len(all) || len(first) != len(want) || limit > 0 && !reflect.DeepEqual(first, want) {
			t.Errorf("with a limit of %d: %d of %d patterns, not the first of %d; error %v", limit, len(first), total, len(all), err)
		}
	}
}

// The column decodes only one record of each shape, which must never show.
func TestPatternDependsOnItsRecordAlone(t *testing.T) {
	check := func(t *testing.T, ix *index.Index) {
		column := must(ix.Patterns(t.Context()))
		for row := range ix.All().Rows() {
			if record := must(ix.Record(row)); index.PatternID(&record) != column.ID(column.Of(row)) {
				t.Fatalf("%s\nhas the template %s", record.Raw, column.Template(column.Of(row)))
			}
		}
	}
	t.Run("demo", func(t *testing.T) { check(t, openDemo(t, must(LoadRules()), demo.Options{Size: 2e6})) })
	t.Run("real", func(t *testing.T) {
		_, ix := openReal(t, "kubelet-three-masters.txt")
		check(t, ix)
	})
}
