package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

// roomy is the width of screen from which there is room for every figure, and for long bars.
const roomy = 110

func barCells(p *page) int {
	if p.width < roomy {
		return 8
	}
	return 20
}

func (s *top) printTable(p *page) {
	rows := make([][]string, len(s.Groups))
	most := 0.0
	for i := range s.Groups {
		most = max(most, s.barred(&s.Groups[i]))
	}
	for i := range s.Groups {
		rows[i] = s.row(p, &s.Groups[i], most)
	}
	p.table(s.columns(p), rows)
	if total := s.Total.percentiles; total != nil && s.TotalGroups > 1 {
		p.line(normal, "")
		p.paragraph(normal, "", fmt.Sprintf("%s in all %s: p50 %s, p90 %s, p99 %s, max %s", s.asked.Of, figure.Plural(s.Total.Count, "record"),
			s.number(total.P50), s.number(total.P90), s.number(total.P99), s.number(total.Max)))
	}
	p.footer(len(s.Groups), s.TotalGroups, "group")
}

func (s *top) number(value float64) string {
	return model.Number{Value: value, Unit: s.found.Unit}.String()
}

// barName is the figure that the bars show: the one that was sorted by, else the 99th percentile or the count.
func (s *top) barName() string {
	switch {
	case s.asked.Sort != "" && s.asked.Sort != "key":
		return s.asked.Sort
	case s.hasNumber():
		return "p99"
	}
	return "count"
}

func (s *top) barred(g *topGroup) float64 {
	if at := slices.Index(percentileNames, s.barName()); at >= 0 {
		return g.inOrder()[at]
	}
	return float64(g.Count)
}

func (s *top) columns(p *page) (columns []column) {
	if s.asked.Every > 0 {
		columns = append(columns, column{title: "START"})
	}
	for _, key := range s.asked.By {
		columns = append(columns, column{title: key.String(), shorten: termtext.Truncate})
		if name := key.String(); !strings.ContainsAny(name, "./") {
			columns[len(columns)-1].title = strings.ToUpper(name)
		}
	}
	columns = append(columns, column{title: "COUNT", right: true})
	if !s.hasNumber() {
		columns = append(columns, column{title: "SHARE", right: true, optional: true})
	}
	for _, name := range s.shownPercentiles(p) {
		columns = append(columns, column{title: strings.ToUpper(name), right: true})
	}
	if p.width == 0 {
		return columns
	}
	if columns = append(columns, column{title: " ", optional: true}); s.hasNumber() {
		columns[len(columns)-1].title = s.barName()
	}
	if s.asked.Every == 0 {
		columns = append(columns, column{title: "OVER TIME", optional: true})
	}
	return columns
}

// shownPercentiles gives the room of the least telling ones to the bars, on a narrow screen.
func (s *top) shownPercentiles(p *page) []string {
	if !s.hasNumber() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(percentileNames), func(name string) bool {
		return p.width > 0 && p.width < roomy && (name == "min" || name == "sum") && name != s.asked.Sort
	})
}

func (s *top) row(p *page, g *topGroup, most float64) (cells []string) {
	if s.asked.Every > 0 {
		cells = append(cells, p.start(g.Start.Time, s.asked.Every))
	}
	for _, key := range s.asked.By {
		value := g.Key[key.String()]
		switch model.Key(key.String()) {
		case model.KeyNode:
			value = p.node(value)
		case model.KeyPattern:
			value += " " + g.Template
		}
		cells = append(cells, cmp.Or(value, "-"))
	}
	if cells = append(cells, figure.Count(g.Count)); !s.hasNumber() {
		cells = append(cells, fmt.Sprintf("%.1f%%", 100*float64(g.Count)/float64(s.Total.Count)))
	}
	for _, name := range s.shownPercentiles(p) {
		cells = append(cells, s.number(g.inOrder()[slices.Index(percentileNames, name)]))
	}
	if p.width == 0 {
		return cells
	}
	if cells = append(cells, figure.Length(s.barred(g), most, barCells(p))); s.asked.Every == 0 {
		cells = append(cells, figure.Sparkline(g.bins, 0))
	}
	return cells
}

// start is clock, with the fraction of a second where the stretches are not whole seconds.
func (p *page) start(t time.Time, every time.Duration) string {
	if every%time.Second == 0 || t.IsZero() {
		return p.clock(t)
	}
	return p.clock(t) + t.Format(".000")
}
