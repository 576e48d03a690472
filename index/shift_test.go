package index

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"braid/model"
)

func TestShiftMovesOneNodesOwnTimes(t *testing.T) {
	line := func(clock, node, text string) string {
		return "2031-05-06T" + clock + ".000000+00:00 " + node + " app[1]: " + text
	}
	event := func(reporter, reason string) string {
		return fmt.Sprintf(`{"kind":"Event","involvedObject":{"kind":"Node","name":"lab-n2"},"reason":%q,"lastTimestamp":"2031-05-06T12:00:20Z","source":{"component":%q}}`, reason, reporter)
	}
	dir := files{
		"a.log":       lines(line("12:00:05", "lab-n1", "cause"), line("12:00:01", "lab-n2", "effect")),
		"events.json": `{"kind":"List","items":[` + event("kubelet", "Own") + "," + event("node-controller", "Other") + "]}",
	}.write(t)
	firstRow := func(_ context.Context, ix *Index) (*Selection, error) { return ix.SelectRange(0, 1), nil }
	ix := openPaths(t, Options{Shifts: []Shift{{"n2", 10 * time.Second}}, Noise: firstRow}, dir)
	show := func(r model.Record) string {
		return fmt.Sprint(r.Time.Format("05 "), r.Shift, " ", strings.Trim(strings.Fields(r.Text)[0], ":"))
	}
	expect(t, ix.All(), show, "05 0s cause", "11 10s effect", "20 0s Other", "30 10s Own")
	expect(t, query(t, ix, "since:12:00:10 until:12:00:12 12:00:01"), show, "11 10s effect")
	expect(t, query(t, ix, "is:noise"), show, "05 0s cause")
	if !strings.Contains(strings.Join(ix.Warnings(), ""), "n2=+10s") {
		t.Errorf("the warnings are %q", ix.Warnings())
	}

	back, err := ix.Shifted(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, query(t, back, "is:noise"), show, "01 0s effect")
	if row, found := back.Find(ix.Anchor(1)); !found || row != 0 || len(back.Shifts()) > 0 {
		t.Errorf("the record is at %d, %v", row, found)
	}
	_, err = ix.Shifted(t.Context(), []Shift{{"n3", time.Second}})
	if _, isUsage := errors.AsType[*UsageError](err); !isUsage || !strings.Contains(err.Error(), "the nearest are") {
		t.Errorf("an unknown node: %v", err)
	}
}

func TestShiftBringsBackNoDuplicate(t *testing.T) {
	log := lines("2031-05-06T12:00:05.000000+00:00 n1 app[1]: once")
	ix := openPaths(t, Options{Shifts: []Shift{{"n1", time.Second}}}, files{"a.log": log, "b.log": log}.write(t))
	expect(t, ix.All(), func(r model.Record) string { return r.Time.Format("05 ") + r.Text }, "06 once")
}
