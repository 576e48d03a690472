package session

import (
	"context"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
)

const (
	contextSlot = "context"
	// contextRecords is how many records are shown on each side.
	contextRecords = 10
)

// Context shows the records round one record, although the filter hides them.
type Context struct {
	notices *Notices
	jobs    *jobs.Runner
	cursor  *Cursor

	surroundings
}

type surroundings struct {
	centre    index.Row
	ownSource bool
	around    *index.Selection // nil when no context is shown
	shown     *index.Selection // those and the view's
}

// Label says which context is shown, if any.
func (c *Context) Label() string {
	switch {
	case c.around == nil:
		return ""
	case c.ownSource:
		return "context: its file"
	}
	return "context: timeline"
}

// Cycle shows the cursor's neighbours on the whole timeline, then those in its own source, then none.
func (c *Context) Cycle() {
	row, ok := c.cursor.Row()
	switch {
	case !ok:
	case c.cursor.view.Query.IsEmpty():
		c.notices.Say("There is no filter, so nothing is hidden.")
	case c.around == nil || !c.around.Contains(row):
		c.find(surroundings{centre: row})
	case !c.ownSource:
		c.find(surroundings{centre: c.centre, ownSource: true})
	default:
		c.Drop()
	}
}

// Drop hides the context, and reports whether there was any.
func (c *Context) Drop() bool {
	old := c.surroundings
	if old.around == nil {
		return false
	}
	c.forget()
	c.cursor.shown = c.cursor.view.Rows
	if !c.cursor.view.Rows.Contains(c.cursor.row) {
		c.cursor.aim(old.centre)
	}
	return true
}

func (c *Context) find(want surroundings) {
	v := c.cursor.view
	jobs.Start(c.jobs, jobs.Job{Slot: contextSlot, Label: "finding context"}, func(ctx context.Context) (_ surroundings, err error) {
		pool := v.Index.All()
		if want.ownSource {
			if pool, err = pool.Select(ctx, model.Term(model.KeySource, v.Index.Header(want.centre).Source)); err != nil {
				return want, err
			}
		}
		var rows []index.Row
		at := pool.Rank(want.centre)
		for i := max(0, at-contextRecords); i < min(pool.Len(), at+contextRecords+1); i++ {
			rows = append(rows, pool.Row(i))
		}
		want.around = v.Index.SelectRows(rows)
		want.shown = v.Rows.Or(want.around)
		return want, nil
	}, func(found surroundings, err error) {
		if !c.notices.Fail(err) {
			c.surroundings, c.cursor.shown = found, found.shown
			c.cursor.aim(found.centre)
		}
	})
}

func (c *Context) forget() {
	c.surroundings = surroundings{}
	c.jobs.Drop(contextSlot)
}
