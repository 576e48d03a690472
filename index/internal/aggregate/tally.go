package aggregate

import (
	"context"
	"math"
	"slices"
	"strconv"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/parallel"
	"braid/model"
)

// tally is a group while it is counted.
type tally struct {
	count       int
	first, last int64
	bins        []float32
	numbers     []float64
	largest     float64
	largestRow  columns.Row
}

func newTally(bins int) *tally {
	return &tally{first: math.MaxInt64, last: math.MinInt64, bins: make([]float32, bins), largest: math.Inf(-1)}
}

// add counts a record, and reports whether it has a time.
func (t *tally) add(nanos int64) (dated bool) {
	t.count++
	if nanos == stamp.Undated {
		return false
	}
	t.first, t.last = min(t.first, nanos), max(t.last, nanos)
	return true
}

func (t *tally) noteLargest(number float64, row columns.Row) {
	if number > t.largest || number == t.largest && row < t.largestRow {
		t.largest, t.largestRow = number, row
	}
}

func (t *tally) merge(other *tally, hasNumber bool) {
	t.count, t.first, t.last = t.count+other.count, min(t.first, other.first), max(t.last, other.last)
	t.numbers = append(t.numbers, other.numbers...)
	t.noteLargest(other.largest, other.largestRow)
	for i, bin := range other.bins {
		if hasNumber {
			t.bins[i] = max(t.bins[i], bin)
		} else {
			t.bins[i] += bin
		}
	}
}

// fill works out g's figures, and sorts the tally's numbers to do so.
func (t *tally) fill(g *Group) {
	g.Count, g.Bins, g.Largest = t.count, t.bins, t.largestRow
	if t.first <= t.last {
		g.First, g.Last = stamp.Time(t.first), stamp.Time(t.last)
	}
	if len(t.numbers) == 0 {
		return
	}
	slices.Sort(t.numbers)
	percentile := func(percent int) float64 { return t.numbers[(percent*len(t.numbers)+99)/100-1] }
	g.Min, g.P50, g.P90, g.P99, g.Max = t.numbers[0], percentile(50), percentile(90), percentile(99), t.largest
	for _, number := range t.numbers { // in sorted order, so that the rounding does not depend on the cores
		g.Sum += number
	}
	g.Sum = max(-1e308, min(g.Sum, 1e308)) // JSON has no infinity
	// Decimal fractions are not exact in binary, so 0.1+0.2 ends in digits that no record has.
	g.Sum, _ = strconv.ParseFloat(strconv.FormatFloat(g.Sum, 'g', 15, 64), 64)
}

// finish turns the tallies into groups, in no order.
func (c *counter) finish(ctx context.Context) (*Result, error) {
	result := &Result{Groups: make([]*Group, 0, len(c.tallies))}
	total, tallies := newTally(c.Bins), make([]*tally, 0, len(c.tallies))
	for packed, t := range c.tallies {
		start, values := unpack(packed)
		result.Groups, tallies = append(result.Groups, &Group{Values: values, Start: stamp.Time(start)}), append(tallies, t)
		total.merge(t, c.hasNumber())
	}
	for _, unit := range []model.Unit{model.Bytes, model.Seconds} {
		if c.units[unit] > 0 {
			result.Unit = unit
		}
	}
	return result, parallel.Try(ctx, 1+len(tallies), func(_, n int) {
		if n == 0 {
			total.fill(&result.Total)
		} else {
			tallies[n-1].fill(result.Groups[n-1])
		}
	})
}
