package session

import "braid/index"

// Target is what a key jumps to, as messages name it.
type Target string

// The targets that the status line counts.
const (
	Error      Target = "error"
	Warning    Target = "warning"
	Hit        Target = "hit"
	NewKind    Target = "new kind of error"
	NewPattern Target = "new pattern"
)

// LastJump is what the user last jumped to.
func (c *Cursor) LastJump() Target { return c.lastJump }

// Jump moves to the next (step 1) or previous (-1) of the targets, which the noun names.
func (c *Cursor) Jump(targets *index.Selection, step int, noun Target) {
	c.lastJump = noun
	row, found := targets.Next(c.row)
	direction := "after"
	if step < 0 {
		row, found = targets.Prev(c.row)
		direction = "before"
	}
	switch {
	case found:
		c.MoveTo(row)
	case targets.Len() == 0 && c.view.Query.IsEmpty():
		c.notices.Say("There is no %s.", noun)
	case targets.Len() == 0:
		c.notices.Say("There is no %s within the filter.", noun)
	default:
		c.notices.Say("There is no %s %s this record.", noun, direction)
	}
}
