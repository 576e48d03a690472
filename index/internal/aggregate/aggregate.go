// Package aggregate counts a selection by keys and by time, and takes exact percentiles of a number.
//
// Each core fills groups of its own, which are merged at the end. Records that can have a value of a
// field or a regexp are decoded; all the others are counted from the columns, at a few nanoseconds each.
package aggregate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index/internal/columns"
	"braid/model"
)

// Request is an index.Aggregation.
type Request struct {
	By          []Key
	Of          Key
	Every       time.Duration
	Sort        string
	Bins        int
	First, Last time.Time
}

// Result is what an index.Aggregate is made from.
type Result struct {
	Groups   []*Group
	Total    Group
	Unit     model.Unit
	Warnings []string
}

// Group is what an index.AggregateGroup is made from.
type Group struct {
	Values             []string
	Start, First, Last time.Time
	Count              int
	Bins               []float32

	Min, P50, P90, P99, Max, Sum float64
	Largest                      columns.Row
}

var measures = map[string]func(*Group) float64{
	"count": func(g *Group) float64 { return float64(g.Count) },
	"key":   func(*Group) float64 { return 0 },
	"min":   func(g *Group) float64 { return g.Min },
	"p50":   func(g *Group) float64 { return g.P50 },
	"p90":   func(g *Group) float64 { return g.P90 },
	"p99":   func(g *Group) float64 { return g.P99 },
	"max":   func(g *Group) float64 { return g.Max },
	"sum":   func(g *Group) float64 { return g.Sum },
}

func (q Request) hasNumber() bool { return q.Of.name != "" }

// Check returns what is wrong with the request, whatever the bundle.
func (q Request) Check() error {
	switch order := cmp.Or(q.Sort, "count"); {
	case measures[order] == nil:
		return fmt.Errorf("groups cannot be sorted by %q: use one of %s", order, strings.Join(slices.Sorted(maps.Keys(measures)), ", "))
	case order != "count" && order != "key" && !q.hasNumber():
		return fmt.Errorf("to sort by %s, name a number with --of", order)
	case q.Of.column != nil && q.Of.inputs() != fromText:
		return fmt.Errorf("%s is not a number: --of takes a field or a /regexp/", q.Of)
	case q.Every < 0 || q.Bins < 0:
		return fmt.Errorf("%s is not a length of time", q.Every)
	}
	return nil
}

// Count answers a request that has passed Check.
func Count(ctx context.Context, sel *columns.Selection, q Request) (*Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p, err := newPlan(ctx, sel, q, stop)
	if err != nil {
		return nil, err
	}
	all, err := p.count(ctx)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	result, err := all.finish(ctx)
	if err != nil {
		return nil, err
	}
	measure := measures[cmp.Or(q.Sort, "count")]
	slices.SortFunc(result.Groups, func(a, b *Group) int {
		if order := cmp.Or(compareStarts(a.Start, b.Start), cmp.Compare(measure(b), measure(a))); order != 0 {
			return order
		}
		return slices.Compare(a.Values, b.Values)
	})
	result.Warnings, err = all.warnings(ctx, result)
	return result, err
}

// compareStarts puts undated records last.
func compareStarts(a, b time.Time) int {
	if a.IsZero() != b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}
