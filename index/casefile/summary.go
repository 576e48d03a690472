package casefile

import (
	"slices"

	"braid/index/casefile/internal/state"
)

// Summary is the user's own account of the case, followed by any other that came in a slice.
func (c *Case) Summary() (summary string) {
	for _, f := range c.ofThisBundle() {
		summary = state.Join(summary, f.Summary, state.SummarySeparator)
	}
	for _, exported := range c.exportedSummaries() {
		summary = state.Join(summary, exported, state.SummarySeparator)
	}
	return summary
}

func (c *Case) exportedSummaries() []string {
	if c.ix == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(tableOf(c.ix).Summaries), func(text string) bool { return c.isSuperseded(state.Digest(text)) })
}

// SetSummary replaces what Summary returns. One that another process has written meanwhile is kept beside it.
func (c *Case) SetSummary(summary string) {
	files := c.ofThisBundle()
	home := files[max(0, slices.IndexFunc(files, func(f *file) bool { return f.Summary != "" }))]
	for _, exported := range c.exportedSummaries() {
		home.editWork(func(st *state.State) { st.Supersede(state.Digest(exported)) })
	}
	for _, f := range files {
		if seen := f.Summary; f == home {
			c.editCase(f, func(st *state.State) { st.SetSummary(seen, summary) })
		} else if seen != "" {
			f.editWork(func(st *state.State) { st.SetSummary(seen, "") })
		}
	}
}
