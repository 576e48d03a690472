package match_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"braid/index"
	"braid/index/demo"
	"braid/index/internal/columns"
	"braid/index/internal/match"
	"braid/model"
)

// awkward holds records whose messages are spelt least like their bytes.
const awkward = `{"time":"2031-05-06T12:00:00Z","level":"error","msg":"disk \"a\" is <full>","retry after":"5s","peer":{"zone.name":"east/1"},"err":"line\none"}
{"kind":"Event","auditID":"1","stageTimestamp":"2031-05-06T12:00:01Z","verb":"delete","requestURI":"/api/v1/pods?a=1\u0026b=2","user":{"username":"eve"},"responseStatus":{"code":403}}
time="2031-05-06T12:00:02Z" level=info msg="caf\u00e9 opened" seats=12 owner="A B"
E0506 12:00:03.000000       1 sync.go:1] "Sync gave up" attempts=3 err=<
	first
	second
 >
2031-05-06T12:00:04.000000000Z stdout P split bet
2031-05-06T12:00:04.000000001Z stderr F in between
2031-05-06T12:00:04.000000002Z stdout F ween lines
2031-05-06T12:00:05Z ` + "\x1b[31mred\x1b[0mder text\n"

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func open(t *testing.T, dir string) *index.Index {
	ix := must(index.Open(t.Context(), []string{dir}, index.Options{SpoolDir: t.TempDir()}))
	t.Cleanup(func() { ix.Close() })
	return ix
}

func openAwkward(t *testing.T) *index.Index {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "app.log"), []byte(awkward), 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, dir)
}

// leaves draws terms from the records of ix: any stretch of a message or of the raw bytes, a field, or a column.
func leaves(ix *index.Index) *rapid.Generator[model.Query] {
	return rapid.Custom(func(t *rapid.T) model.Query {
		r := must(ix.Record(index.Row(rapid.IntRange(0, ix.Len()-1).Draw(t, "row"))))
		whole := rapid.SampledFrom([]string{r.Message, r.Message, r.Raw}).Draw(t, "whole")
		from := rapid.IntRange(0, len(whole)).Draw(t, "from")
		text := strings.ToValidUTF8(whole[from:min(len(whole), from+rapid.IntRange(1, 40).Draw(t, "length"))], "")
		switch kind := rapid.IntRange(0, 7).Draw(t, "kind"); {
		case kind == 0 || text == "":
			return model.Term(model.KeyComponent, r.Component)
		case kind == 1:
			return model.Term(model.KeyMinSeverity, r.Severity.String())
		case kind == 2 && len(r.Fields) > 0:
			f := rapid.SampledFrom(r.Fields).Draw(t, "field")
			return model.Term(model.FieldKey(f.Key), rapid.SampledFrom([]string{f.Value, "*"}).Draw(t, "value"))
		case kind == 3:
			return model.Regexp(strings.ReplaceAll(regexp.QuoteMeta(text), " ", `\s+`))
		case kind == 4:
			return model.Text(strings.ToLower(text))
		}
		return model.Text(text)
	})
}

// Rules use Scan and Test, and filters use Select. For all their shortcuts, they must select the same records.
func TestEveryWayToRunAQueryAgrees(t *testing.T) {
	dir := t.TempDir()
	must(demo.Write(t.Context(), dir, demo.Options{Size: 1}))
	for name, ix := range map[string]*index.Index{"demo": open(t, dir), "awkward": openAwkward(t)} {
		table, leaf := (*columns.Handle)(ix).Table(), leaves(ix)
		t.Run(name, rapid.MakeCheck(func(rt *rapid.T) {
			a, b, c := leaf.Draw(rt, "a"), leaf.Draw(rt, "b"), leaf.Draw(rt, "c")
			var queries []*match.Query
			for _, q := range []model.Query{a, model.Or(a, model.And(b, c)), model.And(model.Or(b, c), model.Not(a))} {
				queries = append(queries, must(match.Compile(q)))
			}
			e := match.NewEvaluator(t.Context(), table)
			scanned := scan(rt, e, table, queries)
			for i, q := range queries {
				want := slices.Collect(must(match.Select(t.Context(), table.All(), q.Source)).Rows())
				if !slices.Equal(scanned[i], want) {
					rt.Fatalf("%s: Scan finds %d records, Select %d", q.Source, len(scanned[i]), len(want))
				}
				at := e.NewCursor()
				for row := columns.Row(0); int(row) < table.Len(); row += columns.Row(1 + table.Len()/200) {
					at.Seek(row)
					if _, selected := slices.BinarySearch(want, row); at.Holds(q) != selected {
						rt.Fatalf("%s: Test and Select differ on %q", q.Source, at.Record().Raw)
					}
				}
			}
		}))
	}
}

func scan(t *rapid.T, e *match.Evaluator, table *columns.Table, queries []*match.Query) [][]columns.Row {
	var mu sync.Mutex
	rows := make([][]columns.Row, len(queries))
	err := e.Scan(table.All(), queries, func(at *match.Cursor) func([]match.Hit) {
		return func(hits []match.Hit) {
			mu.Lock()
			defer mu.Unlock()
			for _, hit := range hits {
				rows[hit.Query] = append(rows[hit.Query], at.Row())
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range rows {
		slices.Sort(list)
	}
	return rows
}

func TestPruneKeepsTheAlternativesThatWereMet(t *testing.T) {
	q := must(match.Compile(must(model.ParseQuery(`(tape,disk full) OR flood`))))
	at := match.NewEvaluator(t.Context(), (*columns.Handle)(openAwkward(t)).Table()).NewCursor()
	at.Seek(0)
	if witness, _ := at.Test(q); q.Prune(witness).String() != "disk full" {
		t.Errorf("got %s", q.Prune(witness))
	}
}

func TestNoiseWithoutRulesIsAnError(t *testing.T) {
	_, err := openAwkward(t).Select(t.Context(), model.Term(model.KeyIs, "noise"))
	if _, ok := errors.AsType[*index.UsageError](err); !ok || !strings.Contains(err.Error(), "Options.Noise") {
		t.Errorf("got %v", err)
	}
}
