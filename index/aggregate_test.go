package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"braid/model"
)

func keys(t testing.TB, list string) []Key {
	t.Helper()
	parsed, err := ParseKeys(list)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func aggregated(t testing.TB, sel *Selection, a Aggregation) *Aggregate {
	t.Helper()
	found, err := sel.Aggregate(t.Context(), a)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// fact is a generated record: what it was made from, so that the twin need not parse anything.
type fact struct {
	at     time.Time
	values map[string]string // by key
	millis int               // -1 where it has no took
}

var factsStart = time.Date(2031, 5, 6, 12, 0, 0, 0, time.UTC)

// drawFacts writes a journal for each node, with the same fields as klog, logfmt or JSON.
func drawFacts(t *rapid.T) (facts []fact, bundle files) {
	bundle = files{}
	for n := range rapid.IntRange(1, 120).Draw(t, "records") {
		f := fact{at: factsStart.Add(time.Duration(rapid.IntRange(0, 300).Draw(t, "second")) * time.Second), millis: rapid.IntRange(-1, 30).Draw(t, "took")}
		node, verb := rapid.SampledFrom([]string{"n1", "n2", "n3"}).Draw(t, "node"), rapid.SampledFrom([]string{"", "get", "put", "a b"}).Draw(t, "verb")
		severity := rapid.SampledFrom([]string{"info", "error"}).Draw(t, "severity")
		f.values = map[string]string{"node": node, "severity": severity, "verb": verb, "field.req.size": "", `/seq-(\d)/`: fmt.Sprint(n)[:1]}
		pairs, members := "", ""
		add := func(key, written string) {
			pairs, members = pairs+" "+key+"="+written, members+fmt.Sprintf(",%q:%s", key, written)
		}
		if verb != "" {
			add("verb", fmt.Sprintf("%q", verb))
		}
		if f.millis >= 0 {
			add("took", fmt.Sprintf(`"%s"`, time.Duration(f.millis)*100*time.Millisecond))
		}
		if n%3 == 0 {
			f.values["field.req.size"] = fmt.Sprint(n % 2)
			add("req", fmt.Sprintf(`{"size":%d}`, n%2))
		}
		payload := rapid.SampledFrom([]string{
			fmt.Sprintf(`%s0506 12:00:00.000000 1 a.go:1] "seq-%d"%s`, strings.ToUpper(severity[:1]), n, pairs),
			fmt.Sprintf(`level=%s msg=seq-%d%s`, severity, n, pairs),
			fmt.Sprintf(`{"level":%q,"msg":"seq-%d"%s}`, severity, n, members),
		}).Draw(t, "payload")
		bundle[node+".log"] += fmt.Sprintf("%s %s app[1]: %s\n", f.at.Format("2006-01-02T15:04:05.000000-07:00"), node, payload)
		facts = append(facts, f)
	}
	return facts, bundle
}

// naiveGroups is the twin: each group on a line, sorted.
func naiveGroups(facts []fact, by []string, every time.Duration, withNumber bool) (lines []string) {
	groups := map[string][]int{}
	for _, f := range facts {
		var values []string
		for _, key := range by {
			values = append(values, f.values[key])
		}
		var start time.Time
		if every > 0 {
			start = time.Unix(f.at.Unix()/int64(every.Seconds())*int64(every.Seconds()), 0).UTC()
		}
		if name := fmt.Sprintf("%s %q", start, values); !withNumber || f.millis >= 0 {
			groups[name] = append(groups[name], f.millis*100)
		}
	}
	for name, millis := range groups {
		line := fmt.Sprint(name, " ", len(millis))
		if slices.Sort(millis); withNumber {
			rank := func(percent int) int { // the least value that so many in a hundred do not exceed
				return millis[slices.IndexFunc(millis, func(m int) bool {
					notAbove, _ := slices.BinarySearch(millis, m+1)
					return notAbove*100 >= percent*len(millis)
				})]
			}
			sum := 0
			for _, m := range millis {
				sum += m
			}
			line += fmt.Sprint([]int{millis[0], rank(50), rank(90), rank(99), slices.Max(millis), sum})
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func TestAggregateEqualsItsNaiveTwin(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		facts, bundle := drawFacts(rt)
		ix := openPaths(t, Options{pieceSize: 512}, bundle.write(t))
		by := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"node", "severity", "verb", "field.req.size", `/seq-(\d)/`}), 1, 3, rapid.ID).Draw(rt, "by")
		a := Aggregation{By: keys(t, strings.Join(by, ",")), Every: rapid.SampledFrom([]time.Duration{0, 7 * time.Second, time.Minute}).Draw(rt, "every"), Bins: 5}
		withNumber := rapid.Bool().Draw(rt, "of")
		if withNumber {
			a.Of = FieldKey("took")
		}
		bound := rapid.IntRange(-1, 30).Draw(rt, "bound")
		sel := query(t, ix, fmt.Sprintf("-field.took<%dms", bound*100))
		facts = slices.DeleteFunc(facts, func(f fact) bool { return f.millis >= 0 && f.millis < bound })

		found := aggregated(t, sel, a)
		var got []string
		for _, g := range found.Groups {
			line := fmt.Sprintf("%s %q %d", g.Start, g.Values, g.Count)
			if withNumber {
				var millis []int
				for _, seconds := range []float64{g.Min, g.P50, g.P90, g.P99, g.Max, g.Sum} {
					millis = append(millis, int(math.Round(seconds*1000)))
				}
				line += fmt.Sprint(millis)
				if record, _ := ix.Record(g.Largest); ix.Value(a.Of, g.Largest, &record) != (time.Duration(millis[4]) * time.Millisecond).String() {
					rt.Errorf("the largest of %s is %s", line, record.Raw)
				}
			}
			got = append(got, line)
		}
		if slices.Sort(got); !slices.Equal(got, naiveGroups(facts, by, a.Every, withNumber)) {
			rt.Errorf("got %q\nwant %q", got, naiveGroups(facts, by, a.Every, withNumber))
		}
		if !slices.IsSortedFunc(found.Groups, func(a, b AggregateGroup) int { return cmp.Or(a.Start.Compare(b.Start), b.Count-a.Count) }) {
			rt.Errorf("out of order: %v", found.Groups)
		}
	})
}

func TestAggregateRefusesTooManyGroupsAndStopsWhenAsked(t *testing.T) {
	var log strings.Builder
	for n := range 500 {
		fmt.Fprintf(&log, "time=2031-05-06T12:00:00Z level=info msg=served id=%d\n", n)
	}
	dir, a := files{"a.log": log.String()}.write(t), Aggregation{By: keys(t, "id")}
	if _, err := openPaths(t, Options{Max: []string{"groups=499"}, pieceSize: 512}, dir).All().Aggregate(t.Context(), a); err == nil || !strings.Contains(err.Error(), "groups=499") {
		t.Errorf("past the limit: %v", err)
	}
	all := openPaths(t, Options{Max: []string{"groups=500"}, pieceSize: 512}, dir).All()
	if found := aggregated(t, all, a); len(found.Groups) != 500 {
		t.Errorf("%d groups at the limit", len(found.Groups))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := all.Aggregate(ctx, a); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestRunsFoldRepeatsAcrossOtherRecords(t *testing.T) {
	line := func(clock, node, text string) string {
		return "2031-05-06T" + clock + ".000000+00:00 " + node + " app[1]: " + text
	}
	ix := files{"a.log": lines(line("12:00:00", "n1", "retry 1"), line("12:00:01", "n1", "other"), line("12:00:02", "n2", "retry 1"),
		line("12:00:50", "n1", "retry 2"), line("12:01:40", "n1", "retry 3"), line("12:02:41", "n1", "retry 4"))}.open(t)
	runs, err := ix.All().Runs(t.Context())
	if want := []Run{{0, 3, 100 * time.Second}, {1, 1, 0}, {2, 1, 0}, {5, 1, 0}}; err != nil || !slices.Equal(runs, want) {
		t.Errorf("got %v, %v", runs, err)
	}
}

func TestEtcdsFiguresInTheRealMustGather(t *testing.T) {
	ix := openPaths(t, Options{}, realLog(t, "must-gather-ocp418-whole.tar.gz"))
	var got []string
	for _, text := range []string{"", "field.took>300ms"} {
		sel := query(t, ix, `"apply request took too long" `+text)
		for _, g := range aggregated(t, sel, Aggregation{By: keys(t, "node"), Of: FieldKey("took"), Sort: "key"}).Groups {
			got = append(got, fmt.Sprint(ix.ShortNode(g.Values[0]), " ", g.Count, " ", model.Number{Value: g.Max, Unit: model.Seconds}))
		}
	}
	want := []string{"master-0 10 531ms", "master-1 13 461ms", "master-2 1 431ms", "master-0 4 531ms", "master-1 11 461ms", "master-2 1 431ms"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
