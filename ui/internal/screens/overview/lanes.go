package overview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screens/findings"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/axis"
	"braid/ui/internal/widgets/verdict"
)

// lane is a line on the axis of time.
type lane struct {
	name      string
	nameStyle paint.Style
	spans     []span
	open      func(span)
}

type span struct {
	analyze.Span
	glyph   string
	style   paint.Style
	labeled bool // its State is written into it, where that fits
}

// laneLeft is the cell at which the lanes start.
func (o *Screen) laneLeft() int { return 2 + max(22, o.width*3/10) + 1 }

func (o *Screen) addLanes() {
	d, v := &o.s.Diagnosis, o.s.View
	bins := o.width - o.laneLeft() - 1
	if v.First.IsZero() || bins < 1 {
		return
	}
	last, byTopic := v.Last, map[analyze.LaneTopic][]*lane{}
	if d.Status.CollectedAt.After(last) {
		last = d.Status.CollectedAt
	}
	o.axis = axis.New(v.First, last, bins)
	o.lastBin = o.axis.Clamp(o.axis.BinOf(last))
	for _, found := range d.Lanes {
		byTopic[found.Topic] = append(byTopic[found.Topic], o.laneOf(found))
	}
	slices.SortStableFunc(byTopic[analyze.LaneNode], func(a, b *lane) int { return b.concern() - a.concern() })
	var causes []*lane
	for i := range d.Alarms {
		if !d.Alarms[i].First.IsZero() {
			causes = append(causes, o.laneOfFinding(&d.Alarms[i]))
		}
	}
	if len(d.Lanes)+len(causes) == 0 {
		return
	}
	o.addHeading("Over time")
	o.axisLine = len(o.entries)
	o.entries = append(o.entries, entry{draw: o.drawAxis})
	for _, topic := range []analyze.LaneTopic{analyze.LanePhase, analyze.LaneNode, analyze.LaneOperator, analyze.LaneLeader} {
		o.addLanesOf(string(topic), byTopic[topic])
	}
	o.addLanesOf("finding", causes)
}

func (o *Screen) addLanesOf(noun string, lanes []*lane) {
	o.addSome("lane of "+noun, noun, len(lanes), func(i int) entry {
		ln := lanes[i]
		return entry{lane: ln, draw: func(l *paint.Line) { o.drawLane(l, ln) }, open: func() { ln.open(ln.spans[min(o.span, len(ln.spans)-1)]) }}
	})
}

func (o *Screen) laneOf(found analyze.Lane) *lane {
	v := o.s.View
	ln := &lane{name: found.Name}
	switch found.Topic {
	case analyze.LaneNode:
		ln.name, ln.nameStyle = v.NodeName(found.Name), v.NodeStyle(found.Name)
	case analyze.LaneOperator:
		ln.name = "operator " + found.Name
	case analyze.LaneLeader:
		ln.name = "etcd's leader"
	}
	ln.open = func(picked span) { o.s.DrillDownAt("Over time: "+ln.name, found.Query, picked.First) }
	for _, each := range found.Spans {
		drawn := span{Span: each, glyph: "─", style: paint.Green}
		switch {
		case each.State == analyze.StateBoot:
			drawn.glyph, drawn.style = "↻", paint.Bold
		case each.State == "Degraded":
			drawn.glyph, drawn.style = "▄", paint.Yellow
		case each.Trouble:
			drawn.glyph, drawn.style = "█", paint.Red
		case found.Topic == analyze.LanePhase:
			drawn.glyph, drawn.style, drawn.labeled = "━", paint.Blue, true
		case found.Topic == analyze.LaneLeader:
			drawn.State, drawn.style, drawn.labeled = v.NodeName(each.State), v.NodeStyle(each.State), true
		}
		ln.spans = append(ln.spans, drawn)
	}
	return ln
}

func (o *Screen) laneOfFinding(f *analyze.Finding) *lane {
	sign, style := verdict.Impact(f.Impact)
	ln := &lane{name: sign + " " + f.Title, nameStyle: style &^ paint.Bold}
	ln.open = func(picked span) { findings.ShowEpisode(o.s, f, picked.First) }
	episodes := f.Episodes
	if len(episodes) == 0 {
		episodes = []analyze.Episode{{First: f.First, Last: f.Last}}
	}
	for _, e := range episodes {
		ln.spans = append(ln.spans, span{Span: analyze.Span{First: e.First, Last: e.Last}, glyph: "█", style: style})
	}
	return ln
}

// concern is 2 for a lane that ends in trouble, 1 for one that had any or a boot, and else 0.
func (ln *lane) concern() (level int) {
	for _, each := range ln.spans {
		if each.Trouble && each.Open {
			return 2
		}
		if each.Trouble || each.State == analyze.StateBoot {
			level = 1
		}
	}
	return level
}

// nearest returns the last span that has begun by t, or the first.
func (ln *lane) nearest(t time.Time) (at int) {
	for i, each := range ln.spans {
		if !each.First.After(t) {
			at = i
		}
	}
	return at
}

func (ln *lane) describe(s *session.Session, picked int) string {
	picked = min(picked, len(ln.spans)-1)
	one := ln.spans[picked]
	when, length, place := s.Between(one.First, one.Last), "", ""
	if one.Open {
		when = "from " + s.When(one.First) + " on"
	}
	if one.Last.Sub(one.First) >= time.Second {
		length = figure.Duration(one.Last.Sub(one.First))
	}
	if len(ln.spans) > 1 {
		place = fmt.Sprintf("%d of %d", picked+1, len(ln.spans))
	}
	return figure.Join(place, strings.TrimSpace(one.State+" "+when), length, strings.TrimLeft(ln.name, "! "))
}

func (o *Screen) drawAxis(l *paint.Line) {
	l.Space(1).Cell(paint.Faint, figure.Duration(o.axis.Step)+"/cell", o.laneLeft()-2)
	o.axis.DrawLabels(l, o.s.Clock)
}

// drawLane draws trouble over calm, and a boot over both, so that a short spell keeps its cell.
func (o *Screen) drawLane(l *paint.Line, ln *lane) {
	type cell struct {
		glyph string
		style paint.Style
		layer int
	}
	selected := l.Tone == paint.Selected
	l.Space(1).Cell(ln.nameStyle, ln.name, o.laneLeft()-3).Space(1)
	l.Tone = paint.Normal
	cells := slices.Repeat([]cell{{"·", paint.Faint, 0}}, o.axis.Bins)
	for i, each := range ln.spans {
		from, to := o.axis.Clamp(o.axis.BinOf(each.First)), o.axis.Clamp(o.axis.BinOf(each.Last))
		c := cell{each.glyph, each.style, strings.Index(layers, each.glyph) + 1}
		if each.Last.Before(o.axis.Start) {
			c.glyph = "◀"
		}
		if selected && i == o.span && len(ln.spans) > 1 {
			c.style, c.layer = paint.Marker, len(layers)+1
		}
		for bin := from; bin <= to; bin++ {
			if c.layer >= cells[bin].layer {
				cells[bin] = c
			}
		}
		if each.labeled && c.glyph != "◀" {
			cells[from].glyph = "├"
			if label := termtext.Clean(each.State); len(label) <= to-from-1 && termtext.Width(label) == len(label) {
				for j, letter := range label {
					cells[from+1+j].glyph = string(letter)
				}
			}
		}
	}
	for _, c := range cells[:o.lastBin+1] {
		l.Repeat(c.style, c.glyph, 1)
	}
}

// layers are the glyphs of spans, each of which hides those before it.
const layers = "─━▄█↻"
