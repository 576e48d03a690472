package casefile

import (
	"slices"

	"braid/index/analyze"
	"braid/index/casefile/internal/state"
	"braid/index/export"
)

func storedFinding(f analyze.Finding) state.Finding {
	return state.Finding{ID: f.ID, Rule: f.Rule, Title: f.Title}
}

// Choices returns a function that gives the user's choice on a finding. Later changes to the case do not reach it.
func (c *Case) Choices() func(analyze.Finding) export.Choice {
	var pinned, dismissed []state.Finding
	for _, f := range c.ofThisBundle() {
		pinned, dismissed = append(pinned, f.Pinned...), append(dismissed, f.Dismissed...)
	}
	return func(f analyze.Finding) export.Choice {
		switch isIt := storedFinding(f).Is; {
		case slices.ContainsFunc(pinned, isIt):
			return export.Pinned
		case slices.ContainsFunc(dismissed, isIt):
			return export.Dismissed
		}
		return export.Undecided
	}
}

// Choose pins or dismisses a finding, or with Undecided takes either back.
func (c *Case) Choose(finding analyze.Finding, choice export.Choice) {
	stored, home := storedFinding(finding), &c.own
	for _, f := range c.ofThisBundle() {
		if slices.ContainsFunc(slices.Concat(f.Pinned, f.Dismissed), stored.Is) {
			home = f
			f.editWork(func(st *state.State) { st.Undecide(stored) })
		}
	}
	switch choice {
	case export.Pinned:
		c.editCase(home, func(st *state.State) { st.Pinned = append(st.Pinned, stored) })
	case export.Dismissed:
		c.editCase(home, func(st *state.State) { st.Dismissed = append(st.Dismissed, stored) })
	}
}
