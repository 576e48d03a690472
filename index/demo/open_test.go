package demo

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
)

func TestIndexGivesTheTrueCounts(t *testing.T) {
	for _, opts := range []Options{{}, {Size: 1, Seed: 1}, {Size: 2e6, Seed: 2, Healthy: true}, {Size: 25e6, Seed: 3}} {
		t.Run(fmt.Sprintf("%+v", opts), func(t *testing.T) {
			dir, want := write(t, opts)
			checkCounts(t, dir, want)
		})
	}
}

func checkCounts(t *testing.T, dir string, want Summary) {
	t.Helper()
	ix, err := index.Open(t.Context(), []string{dir}, index.Options{SpoolDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	written, err := ix.Select(t.Context(), model.Not(model.Term(model.KeyIs, "state")))
	if err != nil {
		t.Fatal(err)
	}
	if all := written.Groups(index.ByNothing)[0]; all.Records != want.Records || all.Severities != want.Severities ||
		!all.First.Equal(want.First) || !all.Last.Equal(want.Last) {
		t.Errorf("index has %+v, want %+v", all, want)
	}
	nodes := map[string]int{}
	for _, g := range written.Groups(index.ByNode) {
		nodes[g.Name] = g.Records
	}
	if !maps.Equal(nodes, want.Nodes) {
		t.Errorf("records by node are %v, want %v", nodes, want.Nodes)
	}
	if len(ix.Sources()) != want.Files || len(ix.Warnings()) > 0 {
		t.Errorf("%d sources of %d files; warnings %q", len(ix.Sources()), want.Files, ix.Warnings())
	}
	for _, source := range ix.Sources() {
		if source.Status == model.SourceDamaged {
			t.Errorf("%s is damaged: %s", source.Path, source.Reason)
		}
	}
}

func TestTheIncidentIsTheFirstFinding(t *testing.T) {
	rules, err := analyze.LoadRules()
	if err != nil {
		t.Fatal(err)
	}
	for _, opts := range []Options{{}, {Size: 1, Seed: 1}, {Size: 13e6, Seed: 2}} {
		dir, _ := write(t, opts)
		ix, err := index.Open(t.Context(), []string{dir}, index.Options{SpoolDir: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		defer ix.Close()
		findings, err := rules.Findings(t.Context(), ix.All())
		if err != nil || len(findings) == 0 {
			t.Fatalf("%+v: no finding: %v", opts, err)
		}
		if first := findings[0]; first.Rule != "etcd-slow-disk" || first.First.Sub(epoch.Add(stallBegins)).Abs() > time.Second {
			t.Errorf("%+v: the first finding is %q, from %v", opts, first.Title, first.First)
		}
	}
}
