// Package findings is the screen that says what happened: the causes, each of which opens to its symptoms and episodes.
package findings

import (
	"cmp"
	"context"
	"time"

	"braid/index/analyze"
	"braid/model/figure"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/rows"
	"braid/ui/internal/widgets/table"
)

type list struct {
	*table.Table[*item]
	s       *session.Session
	painter *rows.Painter
	open    map[string]bool // by ID
	height  int             // as last drawn
}

// New returns the screen.
func New(s *session.Session) screen.Screen {
	t := &list{s: s, painter: rows.NewPainter(s), open: map[string]bool{}}
	t.Table = table.New(s, table.Spec[*item]{
		Title: "Findings", Noun: "finding",
		Empty: "No rule found anything. Patterns lists every kind of error.",
		Load:  t.load, Name: (*item).name, Columns: t.columns,
		Orders: []table.Order[*item]{
			{Name: "importance", Compare: t.byChoice},
			{Name: "time", Compare: func(a, b *item) int { return a.root().First.Compare(b.root().First) }},
		},
		Folded: t.folded, Position: t.position,
		Detail: t.detail, DetailLines: 14,
		OpenHint: "evidence",
		Open: func(it *item) {
			first, _ := it.span()
			ShowEpisode(s, it.Finding, first)
		},
	})
	t.Bind(
		screen.Bind("space", "open to symptoms and episodes, or close", t.With(func(it *item) { t.unfold(it, !t.open[it.ID]) })).Hinted("symptoms"),
		screen.Between("h left", "l right", "close, open", func(step int) { t.With(func(it *item) { t.unfold(it, step > 0) })() }))
	t.Bind(t.choiceKeys()...)
	return t
}

// Draw implements screen.Screen.
func (t *list) Draw(width, height int) []string {
	t.height = height
	return t.Table.Draw(width, height)
}

// ShowEpisode drills down to a finding's records, with the cursor at the start of an episode.
// For the first, that is the first record that tells much.
func ShowEpisode(s *session.Session, f *analyze.Finding, start time.Time) {
	if caption := "Evidence: " + f.Title; len(f.Evidence) == 0 || start.After(f.First) {
		s.DrillDownAt(caption, f.Term(), start)
	} else {
		s.DrillDownAs(caption, f.Term(), f.Evidence[0])
	}
}

func (t *list) load(ctx context.Context, v *session.View) (table.Content[*item], error) {
	found, err := t.s.Findings(ctx, v)
	if err != nil || len(found) == 0 {
		return table.Content[*item]{}, err
	}
	return table.Content[*item]{Items: tree(found), Heading: func(width int) []string { return t.heading(found, width) }}, nil
}

func (t *list) folded(it *item) bool {
	return it.parent != nil && (!t.open[it.parent.ID] || t.folded(it.parent))
}

// unfold opens or closes an item. Closing one that is not open closes the one that it is in.
func (t *list) unfold(it *item, open bool) {
	switch {
	case it.opens() && open != t.open[it.ID]:
	case it.parent != nil && !open:
		it = it.parent
	case !it.opens() && open:
		t.s.Say("This has no symptom or further episode.")
		return
	default:
		return
	}
	t.open[it.ID] = open
	t.Refold(it)
}

// position counts alarms apart from context and from what is dismissed, so that it agrees with the verdict:
// "1 of 3 findings, and 13 for context".
func (t *list) position(it *item) string {
	const alarm, forContext, dismissed = "finding", "for context", "dismissed"
	classOf := func(cause *item) string {
		switch {
		case t.isDismissed(cause):
			return dismissed
		case cause.Impact == analyze.Context:
			return forContext
		}
		return alarm
	}
	it = it.root()
	rank, class, counts := 0, classOf(it), map[string]int{}
	for _, cause := range t.Items() {
		if cause.parent != nil {
			continue
		}
		counts[classOf(cause)]++
		if classOf(cause) == class && cmp.Or(t.byChoice(cause, it), cause.number-it.number) <= 0 {
			rank++
		}
	}
	switch place := figure.Count(rank) + " of "; {
	case class != alarm:
		return place + figure.Count(counts[class]) + " " + class
	case counts[forContext] > 0:
		return place + figure.Plural(counts[alarm], alarm) + ", and " + figure.Count(counts[forContext]) + " " + forContext
	default:
		return place + figure.Plural(counts[alarm], alarm)
	}
}
