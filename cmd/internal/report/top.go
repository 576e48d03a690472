package report

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"braid/index"
	"braid/model"
)

// Top counts by keys. The warnings say which keys no record has, and which values were left out.
func Top(ctx context.Context, sel *index.Selection, asked index.Aggregation, limit Limit, asCSV bool) (_ Result, warnings []string, err error) {
	if asked.Every == 0 && !asCSV {
		asked.Bins = sparklineBins
	}
	found, err := sel.Aggregate(ctx, asked)
	if err != nil {
		return nil, nil, err
	}
	s := &top{Groups: []topGroup{}, TotalGroups: len(found.Groups), asked: asked, found: found, asCSV: asCSV}
	s.Total.fill(found.Total, s.hasNumber())
	if s.hasNumber() {
		s.Unit = &found.Unit
	}
	for _, g := range found.Groups[:limit.of(len(found.Groups))] {
		group := topGroup{Key: map[string]string{}, Start: instant{g.Start}}
		for i, key := range asked.By {
			group.Key[key.String()] = g.Values[i]
		}
		group.fill(g, s.hasNumber())
		s.Groups = append(s.Groups, group)
	}
	return s, found.Warnings, s.addTemplates(ctx, sel.Index())
}

type top struct {
	envelope
	Unit        *model.Unit `json:"unit,omitempty"`
	Groups      []topGroup  `json:"groups"`
	TotalGroups int         `json:"total_groups"`
	Total       topFigures  `json:"total"`

	asked index.Aggregation
	found *index.Aggregate
	asCSV bool
}

type topGroup struct {
	Key      map[string]string `json:"key"`
	Template string            `json:"template,omitempty"`
	Start    instant           `json:"start"`
	topFigures
}

type topFigures struct {
	Count int `json:"count"`
	*percentiles
	span
	bins []float32
}

type percentiles struct {
	Min float64 `json:"min"`
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
	Sum float64 `json:"sum"`
}

var percentileNames = []string{"min", "p50", "p90", "p99", "max", "sum"}

func (p *percentiles) inOrder() []float64 {
	if p == nil {
		return nil
	}
	return []float64{p.Min, p.P50, p.P90, p.P99, p.Max, p.Sum}
}

func (f *topFigures) fill(g index.AggregateGroup, hasNumber bool) {
	*f = topFigures{Count: g.Count, span: newSpan(g.First, g.Last), bins: g.Bins}
	if hasNumber && g.Count > 0 {
		f.percentiles = &percentiles{g.Min, g.P50, g.P90, g.P99, g.Max, g.Sum}
	}
}

func (s *top) hasNumber() bool { return s.asked.Of.String() != "" }

// addTemplates says what each pattern's ID stands for.
func (s *top) addTemplates(ctx context.Context, ix *index.Index) error {
	if !slices.ContainsFunc(s.asked.By, func(k index.Key) bool { return k.String() == string(model.KeyPattern) }) {
		return nil
	}
	patterns, err := ix.Patterns(ctx)
	if err != nil {
		return err
	}
	numbers := make(map[string]int, patterns.Len())
	for n := range patterns.Len() {
		numbers[patterns.ID(n)] = n
	}
	for i, g := range s.Groups {
		s.Groups[i].Template = patterns.Template(numbers[g.Key[string(model.KeyPattern)]])
	}
	return nil
}

func (s *top) print(p *page) {
	if s.asCSV {
		s.printCSV(p)
	} else {
		s.printTable(p)
	}
}

func (s *top) printCSV(p *page) {
	var texts, numbers []string
	if s.asked.Every > 0 {
		texts = append(texts, "start")
	}
	for _, key := range s.asked.By {
		texts = append(texts, key.String())
	}
	if numbers = []string{"count"}; s.hasNumber() {
		for _, name := range percentileNames {
			numbers = append(numbers, strings.TrimSuffix(name+"_"+string(*s.Unit), "_"))
		}
	}
	p.csvRow(texts, numbers)
	for _, g := range s.Groups {
		texts, numbers = texts[:0], append(numbers[:0], strconv.Itoa(g.Count))
		if s.asked.Every > 0 {
			texts = append(texts, g.Start.text())
		}
		for _, key := range s.asked.By {
			texts = append(texts, g.Key[key.String()])
		}
		for _, value := range g.inOrder() {
			numbers = append(numbers, strconv.FormatFloat(value, 'f', -1, 64))
		}
		p.csvRow(texts, numbers)
	}
}
