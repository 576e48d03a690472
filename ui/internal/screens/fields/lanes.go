package fields

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"braid/index"
	"braid/model/figure"
	"braid/ui/internal/jobs"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

const mostLanes = 7

// lanes shows when each node had the value under the cursor.
type lanes struct {
	s    *session.Session
	keys []index.Key

	asked laneRequest
	nodes []group // the busiest first
}

type laneRequest struct {
	view  *session.View
	term  string
	cells int
}

func (ln *lanes) draw(g group, width int) []string {
	v := ln.s.View
	term, ok := termOf(v, ln.keys, g)
	if !ok {
		return paint.Paragraph(width, paint.Plain, nameOf(g)[:min(len(nameOf(g)), longestTerm)])
	}
	nameWidth, countCells := min(max(v.NodeWidth, len(v.NodeName(""))), width/5), countWidth(ln.s)
	margin := 1 + nameWidth + 1 + countCells + 1
	first, last := v.Rows.UsualSpan()
	if want := (laneRequest{v, term.String(), max(1, width-margin-1)}); want != ln.asked {
		ln.asked, ln.nodes = want, nil
		jobs.Start(ln.s.Jobs, jobs.Job{Slot: "lanes of " + joinKeys(ln.keys)}, func(ctx context.Context) (*index.Aggregate, error) {
			rows, err := v.Rows.Select(ctx, term)
			if err != nil {
				return nil, err
			}
			return rows.Aggregate(ctx, index.Aggregation{By: []index.Key{namedKey("node")}, Bins: want.cells, First: first, Last: last})
		}, func(found *index.Aggregate, err error) {
			if !ln.s.Fail(err) {
				ln.nodes = found.Groups
			}
		})
	}
	lines := []string{paint.Say(width, paint.Bold, term.String()), drawAxis(ln.s, width, margin, first, last)}
	var most float32
	for _, node := range ln.nodes {
		most = max(most, slices.Max(node.Bins))
	}
	for i, node := range ln.nodes {
		if i == mostLanes-1 && len(ln.nodes) > mostLanes {
			return append(lines, paint.Say(width, paint.Faint, fmt.Sprintf("and %d more nodes: b groups by node", len(ln.nodes)-i)))
		}
		name, style := v.NodeName(node.Values[0]), v.NodeStyle(node.Values[0])
		lines = append(lines, paint.NewLine(width).Space(1).Cell(style, paint.FitName(name, nameWidth), nameWidth).Space(1).
			Right(paint.Plain, figure.Count(node.Count), countCells).Space(1).Add(cmp.Or(style, paint.Blue), figure.Sparkline(node.Bins, most)).String())
	}
	return lines
}
