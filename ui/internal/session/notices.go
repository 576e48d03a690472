package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Notices is what the user is told: the message of the moment, and the warnings that stay.
type Notices struct {
	// Notice is shown until the next key.
	Notice Notice

	warnings []string // the session's own
	reported int      // how many of the index's warnings the user has been told of
}

// Notice is a message to the user.
type Notice struct {
	Text    string
	Trouble bool
}

// Say tells the user what happened.
func (n *Notices) Say(format string, args ...any) {
	n.Notice = Notice{Text: fmt.Sprintf(format, args...)}
}

// Fail tells the user of an error, if there is one, and reports whether there was.
func (n *Notices) Fail(err error) bool {
	if errors.Is(err, context.Canceled) {
		n.Say("Cancelled.")
	} else if err != nil {
		n.Notice = Notice{Text: err.Error(), Trouble: true}
	}
	return err != nil
}

// Warn adds to the warnings that stay for the session.
func (n *Notices) Warn(warning string) {
	if !slices.Contains(n.warnings, warning) {
		n.warnings = append(n.warnings, warning)
		n.Notice = Notice{Text: warning, Trouble: true}
	}
}

// report tells the user of those of the index's warnings that are new, unless another notice is being shown.
func (n *Notices) report(all []string) {
	fresh := all[n.reported:]
	if len(fresh) == 0 || n.Notice.Text != "" {
		return
	}
	n.reported += len(fresh)
	n.Notice = Notice{Text: fresh[0], Trouble: true}
	if len(fresh) > 1 {
		n.Notice.Text += fmt.Sprintf(" (and %d more; ! lists them)", len(fresh)-1)
	}
}
