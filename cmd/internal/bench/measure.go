package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

type unit string

const (
	milliseconds unit = "ms"
	megabytes    unit = "MB"
)

// measure is a quantity that is sampled once a round.
type measure struct {
	name    string // for where it is a yardstick
	unit    unit
	take    func() (float64, error) // nil where the samples were taken already
	slow    bool                    // not worth a round to warm up
	samples []float64
}

func timed(name string, work func() error) *measure {
	return &measure{name: name, unit: milliseconds, take: func() (float64, error) {
		start := time.Now()
		err := work()
		return millisecondsSince(start), err
	}}
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

func (m *measure) median() float64 {
	sorted := slices.Sorted(slices.Values(m.samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// row is a line of the table. Its targets are multiples of the yardstick, or in the measure's unit where it has none.
type row struct {
	what      string
	of        *measure
	yardstick *measure
	must, aim float64 // 0 is no target
	atLeast   bool    // more is better
}

// takeRounds samples each measure once a round, however many rows share it.
func takeRounds(ctx context.Context, rows []row, runs int) error {
	for round := 0; round <= runs; round++ {
		progress("round %d of %d", round, runs)
		taken := map[*measure]bool{nil: true}
		for _, r := range rows {
			for _, m := range []*measure{r.yardstick, r.of} {
				if taken[m] || m.take == nil || m.slow && round == 0 {
					continue
				}
				taken[m] = true
				sample, err := m.take()
				if ctx.Err() != nil {
					return ctx.Err()
				} else if err != nil {
					return fmt.Errorf("%s: %w", r.what, err)
				}
				if round > 0 {
					m.samples = append(m.samples, sample)
				}
			}
		}
	}
	return nil
}

func markdown(rows []row) string {
	var table strings.Builder
	table.WriteString("| What | Median | Ratio | Must reach | Aim for | Reached |\n|---|--:|--:|--:|--:|---|\n")
	for _, r := range rows {
		table.WriteString("| " + strings.Join(r.cells(), " | ") + " |\n")
	}
	return table.String()
}

func (r row) cells() []string {
	figure, scale := r.of.median(), " "+string(r.of.unit)
	median, ratio, reached := digits(figure)+scale, "", ""
	if r.yardstick != nil {
		scale = " × " + r.yardstick.name
	}
	switch {
	case r.yardstick == nil:
		reached = r.reached(figure)
	case len(r.yardstick.samples) > 0: // else its program is not installed
		figure /= r.yardstick.median()
		ratio, reached = digits(figure)+scale, r.reached(figure)
	}
	target := func(value float64) string {
		if value == 0 {
			return ""
		}
		return strconv.FormatFloat(value, 'f', -1, 64) + scale
	}
	return []string{r.what, median, ratio, target(r.must), target(r.aim), reached}
}

func (r row) reached(figure float64) string {
	meets := func(target float64) bool { return r.atLeast && figure >= target || !r.atLeast && figure <= target }
	switch {
	case r.must == 0:
		return ""
	case r.aim != 0 && meets(r.aim):
		return "aim"
	case meets(r.must):
		return "must"
	}
	return "**no**"
}

// digits writes a figure with no more precision than a benchmark has.
func digits(x float64) string {
	decimals := 0
	for limit := 10.0; x < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}
