package timeline

import (
	"context"
	"slices"
	"strings"

	"braid/index"
	"braid/model/termtext"
	"braid/ui/internal/jobs"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
)

// survey is the values that the shown records have in the columns that every record has.
type survey struct {
	of      *index.Selection
	spreads map[string]spread // by the column's name
	program string            // the one that wrote them all, if one did
}

type spread struct {
	values int
	only   string // the value, where there is one
	width  int    // of the longest
}

func (sp *spread) add(value string) {
	sp.values++
	sp.only, sp.width = value, max(sp.width, termtext.Width(termtext.Clean(value)))
}

func takeSurvey(ctx context.Context, v *session.View, shown *index.Selection) (*survey, error) {
	found := &survey{of: shown, spreads: map[string]spread{}}
	keys, _ := index.ParseKeys("node,pod,namespace,container")
	for _, key := range keys {
		counted, err := shown.Aggregate(ctx, index.Aggregation{By: []index.Key{key}})
		if err != nil {
			return nil, err
		}
		var sp spread
		for _, g := range counted.Groups {
			if key.String() == "node" {
				g.Values[0] = v.Index.ShortNode(g.Values[0])
			}
			sp.add(g.Values[0])
		}
		found.spreads[key.String()] = sp
	}
	if programs := shown.Groups(index.ByComponent); len(programs) == 1 {
		found.program = programs[0].Name
	}
	var writers spread
	for _, g := range shown.Groups(index.BySubsystem) {
		writers.add(strings.TrimPrefix(g.Name, found.program+"/"))
	}
	if writers.values == 1 && writers.only != found.program {
		writers.only = found.program + "/" + writers.only
	}
	found.spreads["component"] = writers
	return found, nil
}

// layout is the columns of the merged timeline between the time and the message.
type layout struct {
	s      *session.Session
	asked  *index.Selection
	survey *survey
	// widths is the longest value that has been drawn in each column of a field. It only grows, so scrolling seldom moves a column.
	widths map[string]int
	grown  bool

	columns []column // as last arranged
	same    []string // the values of the columns that were dropped for having one
}

type column struct {
	key   index.Key
	width int
}

// podColumnFrom is the width of screen from which the message can spare room for the pod's name.
const podColumnFrom = 170

// arrange fits the columns to the screen. One that would say the same on every row is dropped.
func (ly *layout) arrange(width int) {
	v, shown := ly.s.View, ly.s.Shown()
	if ly.asked != shown {
		ly.asked = shown
		jobs.Start(ly.s.Jobs, jobs.Job{Slot: "survey", Slow: v.Index.Provisional()},
			func(ctx context.Context) (*survey, error) { return takeSurvey(ctx, v, shown) },
			func(found *survey, _ error) { ly.survey = found }) // without one, no column is dropped
	}
	ly.s.RoomForPods = width >= podColumnFrom && v.MainProgram == "" // one program's log names its pods in its messages
	ly.columns, ly.same, ly.grown = nil, nil, false
	for _, key := range ly.s.Columns() {
		name := key.String()
		sp, surveyed := ly.spread(name)
		c := column{key, min(sp.width, width/7, 26)}
		switch {
		case surveyed && sp.values == 1 && (shown.Len() > 1 || sp.only == ""):
			c.width, ly.same = 0, append(ly.same, sp.only)
		case name == "node":
			c.width = min(sp.width, v.NodeWidth, width/8)
		case name == "severity":
			c.width = 1
		case !isHeader(name):
			c.width = min(max(ly.widths[name], termtext.Width(termtext.Clean(name))), width/4)
		}
		if c.width > 0 {
			ly.columns = append(ly.columns, c)
		}
	}
}

func (ly *layout) spread(name string) (sp spread, surveyed bool) {
	if ly.survey == nil || ly.survey.of != ly.asked && ly.survey.spreads[name].values == 1 { // an old survey must hide nothing
		return spread{width: 1 << 10}, false
	}
	sp, surveyed = ly.survey.spreads[name]
	return sp, surveyed
}

func isHeader(name string) bool {
	return slices.Contains(strings.Split(session.UsualColumns, ","), name)
}

// drawTitles names the columns where the user has added one, and gives the values of those that were dropped.
func (ly *layout) drawTitles(width int) []string {
	same := strings.Join(slices.DeleteFunc(slices.Clone(ly.same), func(value string) bool { return value == "" }), " · ")
	added := slices.ContainsFunc(ly.columns, func(c column) bool { return !isHeader(c.key.String()) })
	if !added && same == "" {
		return nil
	}
	l := paint.NewLine(width).Space(rows.GutterWidth)
	for _, c := range ly.columns {
		if title := c.key.String(); added && isHeader(title) && len(title) > c.width {
			l.Space(c.width + 1)
		} else if added {
			l.Cell(paint.Bold, title, c.width).Space(1)
		}
	}
	if same != "" {
		l.Add(paint.Faint, "all of: ").Add(paint.Blue, same)
	}
	return []string{l.String()}
}
