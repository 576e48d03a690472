package index

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"braid/model"
)

func TestTerms(t *testing.T) {
	ix := files{
		"timestamp": collected,
		"nodes.log": lines(
			kubelet(1, "lab-master-0", `"a" pod="shop/web-1" err="said \"No\""`),
			kubelet(2, "lab-master-1", `"b" pod="ops/web-2" out=<`), kubelet(2, "lab-master-0", "c"),
			"May 14 10:00:02.000000 lab-master-1 kubenswrapper[7]:         hidden line",
			"May 14 10:00:03.000000 lab-master-1 crio[3]: \x1b[31mERROR\x1b[0m d disk fu\x1b[1mll",
		),
		"app/server.log": lines(
			`{"level":"warn","ts":"2024-05-14T10:00:04Z","logger":"db","msg":"e caf\u00e9 \u003cx\u003e","exitCode":137,"ref":{"name":"left"}}`,
			"2024-05-14T10:00:05Z DEBUG f /var/lib/kubelet 節点",
		),
	}.open(t)
	for text, want := range map[string]string{
		"node:master-0": "a c", "node:*-1": "b d", `node:""`: "e f", "-node:master-0,master-1": "e f",
		"ns:shop": "a", "pod:web-*": "a b", "pod:ops/web-*": "b", "source:server.log": "e f", "source:app/": "e f",
		"component:kubelet": "a b c", "component:server/db": "e", "component:*/kubelet": "a b c",
		"sev:debug,error": "d f", "severity>=warn": "d e", "since:10:00:02 until:10:00:04": "b c d",
		`"said \"no\""`: "", `no`: "a", "No": "a", "NO": "", "hidden": "b", `"disk full"`: "d", "café": "e", "CAFÉ": "", "節点": "f", `"<x>"`: "e",
		"exitCode=137": "e", `/exitCode=[1-9]\d+/`: "e", "/disk|hidden/": "b d", `/^c$/`: "c", "/var/lib/kubelet": "f", "disk,hidden": "b d",
		"field.exitCode:137": "e", "field.exitCode:13": "", "field.ref.name:le*": "e", `field.err:"said \"No\""`: "a",
		"sev:error OR node:master-0 -pod:web-1": "c d", "(sev:error OR node:master-0) -pod:web-1 -disk": "c",
	} {
		t.Run(text, func(t *testing.T) { expect(t, query(t, ix, text), tag, strings.Fields(want)...) })
	}
	if got := query(t, ix, "since:10:05 until:10:04").Warnings(); len(got) != 1 || !strings.HasPrefix(got[0], "no time is both") {
		t.Errorf("warnings: %q", got)
	}
	if got := query(t, ix, "node:mastr-1").Warnings(); len(got) != 1 || !strings.HasSuffix(got[0], "the nearest are master-1, master-0") {
		t.Errorf("warnings: %q", got)
	}
}

func TestNoiseWithoutRulesIsAnError(t *testing.T) {
	ix := files{"a.log": lines(kubelet(1, "node-0", "a"))}.open(t)
	if _, err := ix.Select(t.Context(), model.Term(model.KeyIs, "noise")); err == nil || !strings.Contains(err.Error(), "Options.Noise") {
		t.Errorf("got %v, want an error that names the option", err)
	}
}

var randomWords = []string{"lease", "Lease", "update", "disk", "é", `\"x\"`, "k=v", "a b", "[0m"}

// randomBundle has unsorted files with many equal times, in several formats, some large enough to be cut.
func randomBundle(r *rand.Rand) files {
	bundle := files{"timestamp": collected}
	for file := range 1 + r.IntN(5) {
		var text []string
		for range []int{3, 200, 9000}[r.IntN(3)] {
			second := r.IntN(3000)
			words := randomWords[r.IntN(len(randomWords))] + " " + randomWords[r.IntN(len(randomWords))]
			stamp := fmt.Sprintf("2024-05-14T10:%02d:%02d.%09dZ ", second/60, second%60, r.IntN(3)*r.IntN(1e8))
			pod := fmt.Sprintf(`pod="shop/web-%d" podUID="%08d%s"`, second%7, second%11, uidA[8:])
			text = append(text, []string{
				kubelet(second, fmt.Sprint("node-", r.IntN(3)), `"`+words+`" `+pod),
				kubelet(second, "node-0", words) + "\n\t" + words,
				stamp + `{"level":"error","msg":"` + words + `","k":"v"}`,
				stamp + `level=warning msg="` + words + `"`,
			}[(file+r.IntN(2))%4])
		}
		bundle[fmt.Sprint(file, ".log")] = lines(text...)
	}
	return bundle
}

// naiveQuery returns a random query, and the same test written plainly.
func naiveQuery(r *rand.Rand, depth int) (model.Query, func(model.Record) bool) {
	if depth > 0 {
		a, passesA := naiveQuery(r, r.IntN(depth))
		b, passesB := naiveQuery(r, r.IntN(depth))
		switch r.IntN(3) {
		case 0:
			return model.And(a, b), func(x model.Record) bool { return passesA(x) && passesB(x) }
		case 1:
			return model.Or(a, b), func(x model.Record) bool { return passesA(x) || passesB(x) }
		}
		return model.And(a, model.Not(b)), func(x model.Record) bool { return passesA(x) && !passesB(x) }
	}
	n := r.IntN(3)
	at := time.Date(2024, 5, 14, 10, r.IntN(50), 0, 0, time.UTC)
	switch r.IntN(8) {
	case 0:
		return model.Term(model.KeyNode, fmt.Sprint(n)), func(x model.Record) bool { return x.Node == fmt.Sprint("node-", n) }
	case 1:
		least := model.Info + model.Severity(n)
		return model.Term(model.KeyMinSeverity, least.String()), func(x model.Record) bool { return x.Severity >= least }
	case 2:
		return model.Term(model.KeySince, at.Format(time.RFC3339)), func(x model.Record) bool { return !x.Time.Before(at) }
	case 3:
		return model.Term(model.KeyUntil, at.Format(time.RFC3339)), func(x model.Record) bool { return x.Time.Before(at) }
	case 4:
		uid := fmt.Sprintf("%08d", n)
		return model.Term(model.KeyUID, uid), func(x model.Record) bool { return strings.Contains(x.Raw, uid+uidA[8:]) }
	}
	q := []model.Query{
		model.Text("lease update"), model.Text("Lease"), model.Text(`"x"`), model.Text("k=v", "é"), model.Text("disk k=v"),
		model.Regexp("lease.*disk"), model.Regexp("^(disk|update) "), model.Regexp(`\W{3}x`),
	}[r.IntN(8)]
	matcher, _ := q.Matcher()
	return q, func(x model.Record) bool { return matcher.MatchString(x.Raw) || matcher.MatchString(x.Message) }
}

func TestQueriesAgreeWithANaiveFilter(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 1))
		ix := openPaths(t, Options{pieceSize: 100_000}, randomBundle(r).write(t))
		all := recordsOf(t, ix.All())
		for range 12 {
			q, passes := naiveQuery(r, r.IntN(3))
			var want []Row
			var severities [model.NumSeverities]int
			for row, record := range all {
				if passes(record) {
					want = append(want, Row(row))
					severities[record.Severity]++
				}
			}
			sel := query(t, ix, q.String())
			if got := slices.Collect(sel.Rows()); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s: %d rows, want %d", seed, q, len(got), len(want))
			}
			checkCounts(t, sel, severities)
		}
	}
}

func checkCounts(t *testing.T, sel *Selection, want [model.NumSeverities]int) {
	t.Helper()
	for facet := ByNothing; facet <= ByPod; facet++ {
		var got [model.NumSeverities]int
		for _, g := range sel.Groups(facet) {
			for severity, n := range g.Severities {
				got[severity] += n
			}
		}
		if got != want {
			t.Fatalf("facet %d counts %v, want %v", facet, got, want)
		}
	}
	var total Bin
	first, last := sel.Span()
	for _, bins := range sel.Histogram(first, last, 37) {
		for _, bin := range bins {
			total = Bin{total.Records + bin.Records, total.Warnings + bin.Warnings, total.Errors + bin.Errors}
		}
	}
	if total != (Bin{sel.Len(), want[model.Warning], want[model.Error]}) {
		t.Fatalf("the histogram counts %+v of %v", total, want)
	}
}
