package casefile

import (
	"braid/index"
	"braid/index/casefile/internal/state"
)

// Visit is where the user left the explorer.
type Visit struct {
	Query    string
	Columns  string        // of the timeline, as --fields takes them; "" is the usual ones
	Position *index.Anchor // nil if the user chose no record
}

// LastVisit returns the visit that was last remembered.
func (c *Case) LastVisit() Visit {
	visit := Visit{Query: c.own.Query, Columns: c.own.Columns}
	if c.own.Position != nil {
		anchor := c.own.Position.Anchor()
		visit.Position = &anchor
	}
	return visit
}

// RememberVisit replaces the last visit. A visit without a position keeps the earlier one.
func (c *Case) RememberVisit(visit Visit) {
	c.own.edit(func(st *state.State) {
		st.Query, st.Columns = visit.Query, visit.Columns
		if visit.Position != nil {
			place := state.PlaceOf(*visit.Position)
			st.Position = &place
		}
	})
}

// History returns the queries and the searches that were typed, oldest first.
func (c *Case) History() (queries, searches []string) { return c.own.Queries, c.own.Searches }

// RememberQuery adds to the history of queries.
func (c *Case) RememberQuery(text string) {
	c.own.edit(func(st *state.State) { st.Queries = state.Remember(st.Queries, text) })
}

// RememberSearch adds to the history of searches.
func (c *Case) RememberSearch(text string) {
	c.own.edit(func(st *state.State) { st.Searches = state.Remember(st.Searches, text) })
}
