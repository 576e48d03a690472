// Package skew finds signs that a node's clock is off. Each kind of sign has a file.
package skew

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
)

// least is the smallest skew that is told of. etcd reports none below it, and the delays of a busy cluster reach it.
const least = time.Second

// Skew is an analyze.Skew.
type Skew struct {
	Node    string
	Shift   index.Shift
	Summary string
	Row     index.Row
}

type finder struct {
	ctx     context.Context
	ix      *index.Index
	applied map[string]time.Duration // by short name
	found   []Skew
}

// Find gives at most one skew for each node, from the surest kind of sign that it has.
func Find(ctx context.Context, ix *index.Index) ([]Skew, error) {
	f := &finder{ctx: ctx, ix: ix, applied: map[string]time.Duration{}}
	for _, shift := range ix.Shifts() {
		f.applied[shift.Node] = shift.By
	}
	for _, look := range []func() error{f.fromEtcd, f.fromScheduling, f.fromChrony} {
		err := look()
		if err != nil {
			return nil, err
		}
	}
	found := slices.DeleteFunc(f.found, func(s Skew) bool { return (s.Shift.By - f.applied[s.Shift.Node]).Abs() < least })
	slices.SortFunc(found, func(a, b Skew) int {
		return cmp.Or(cmp.Compare(b.Shift.By.Abs(), a.Shift.By.Abs()), strings.Compare(a.Shift.Node, b.Shift.Node))
	})
	return found, nil
}

// add notes that a node's clock, as it wrote its stamps, is behind by so much.
func (f *finder) add(node string, behind time.Duration, row index.Row, verb, sign string) {
	behind = behind.Round(10 * time.Millisecond)
	if behind.Abs() < least || slices.ContainsFunc(f.found, func(s Skew) bool { return s.Node == node }) {
		return
	}
	way := "behind"
	if behind < 0 {
		way = "ahead"
	}
	short := f.ix.ShortNode(node)
	summary := fmt.Sprintf("%s's clock %s %s %s: %s", short, verb, behind.Abs(), way, sign)
	f.found = append(f.found, Skew{node, index.Shift{Node: short, By: behind}, summary, row})
}

// each reads, in time order, the records that a query selects. Unlike r's strings, node may be kept.
func (f *finder) each(q model.Query, visit func(node string, row index.Row, r *model.Record)) error {
	sel, err := f.ix.Select(f.ctx, q)
	if err != nil {
		return err
	}
	reader := f.ix.NewReader()
	for row := range sel.Rows() {
		if r, err := reader.Read(row); err == nil { // the index warns of a file that has shrunk
			visit(f.ix.Header(row).Node, row, r)
		}
	}
	return f.ctx.Err()
}

// sample is one measure of a skew.
type sample struct {
	by  time.Duration
	row index.Row
}

// steady returns the median of the samples, if there are enough and four in five agree with it.
// A clock that is off is off by the same each time, and a slow network or API server is not.
func steady(samples []sample, enough int) (median sample, ok bool) {
	if len(samples) < enough {
		return sample{}, false
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Or(cmp.Compare(a.by, b.by), cmp.Compare(a.row, b.row)) })
	median = samples[len(samples)/2]
	agreeing := 0
	for _, s := range samples {
		if (s.by - median.by).Abs() <= max(least/2, median.by.Abs()/20) {
			agreeing++
		}
	}
	return median, agreeing*5 >= len(samples)*4
}
