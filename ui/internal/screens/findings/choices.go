package findings

import (
	"slices"

	"braid/index/analyze"
	"braid/index/export"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/widgets/verdict"
)

func (t *list) choiceKeys() []screen.Binding {
	return []screen.Binding{
		screen.Bind("m", "pin it for the case notes, or unpin it", t.With(func(it *item) { t.toggle(it, export.Pinned) })).Hinted("pin"),
		screen.Bind("d", "dismiss it, or bring it back", t.With(func(it *item) { t.toggle(it, export.Dismissed) })).Hinted("dismiss"),
	}
}

// toggle leaves the cursor on a pinned finding, and moves it on from a dismissed one, which sinks to the end.
func (t *list) toggle(it *item, choice export.Choice) {
	if t.s.Choice(it.Finding) == choice {
		choice = export.Undecided
	}
	t.s.Say("%s", [...]string{
		export.Undecided: "It is neither pinned nor dismissed now.",
		export.Pinned:    "Pinned. Case notes give the pinned findings in full, and the others a line each.",
		export.Dismissed: "Dismissed. Case notes leave it out; d brings it back.",
	}[choice])
	t.s.Choose(it.Finding, choice)
	if choice == export.Dismissed && it.parent == nil {
		isNext := func(next *item) bool { return next.parent == nil && next.number > it.number && !t.isDismissed(next) }
		if next := slices.IndexFunc(t.Items(), isNext); next >= 0 {
			it = t.Items()[next]
		}
	}
	t.Refold(it)
}

// byChoice puts pinned causes first, and dismissed ones last.
func (t *list) byChoice(a, b *item) int {
	places := [...]int{export.Pinned: 0, export.Undecided: 1, export.Dismissed: 2}
	return places[t.s.Choice(a.root().Finding)] - places[t.s.Choice(b.root().Finding)]
}

func (t *list) isDismissed(it *item) bool {
	choice := t.s.Choice(it.Finding)
	return choice == export.Dismissed || choice == export.Undecided && it.parent != nil && t.isDismissed(it.parent)
}

// badges are what stands before a title: the user's choice, and the change from a baseline.
func (t *list) badges(it *item, text *paint.TextBuilder) {
	if it.episode > 0 {
		return
	}
	switch t.s.Choice(it.Finding) {
	case export.Pinned:
		text.Add(paint.Marker, "[pinned] ")
	case export.Dismissed:
		text.Add(paint.Faint, "[dismissed] ")
	}
	if kind := t.s.Baseline.Findings.ByID[it.ID].Kind; kind != "" && it.Impact != analyze.Context {
		text.Add(verdict.ChangeStyle(kind), "["+string(kind)+"] ")
	}
}

// heading is the user's summary where there is one, and else that of the findings. That repeats the list, so a short screen goes without.
func (t *list) heading(found []analyze.Finding, width int) []string {
	const mostLines, roomyHeight = 3, 26
	if own := t.s.Case.Summary(); own != "" {
		return paint.Excerpt(width, mostLines, paint.Marker, own)
	}
	if t.height < roomyHeight {
		return nil
	}
	_, summary := export.Choose(found, t.s.Case.Choices())
	return paint.Excerpt(width, mostLines, paint.Plain, summary)
}
