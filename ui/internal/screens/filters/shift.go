package filters

import (
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// ShiftClock asks for corrections of the nodes' clocks. The line holds those in force, and after
// them the one that the bundle suggests, or else the cursor's node.
func ShiftClock(s *session.Session) {
	if len(s.View.Index.Nodes()) == 0 {
		s.Say("These logs name no node, so there is no clock to shift.")
		return
	}
	s.AfterSkews(func(skews []analyze.Skew) {
		shifts, hint := s.View.Index.Shifts(), "NODE=+1.5s adds to its times · several take commas · an empty line undoes all"
		if len(skews) > 0 {
			shifts = slices.DeleteFunc(shifts, func(old index.Shift) bool { return old.Node == skews[0].Shift.Node })
			shifts, hint = append(shifts, skews[0].Shift), skews[0].Summary
		}
		text := session.ListShifts(shifts)
		if row, ok := s.Cursor.Row(); ok && text == "" && s.View.Index.Header(row).Node != "" {
			text = s.View.NodeName(s.View.Index.Header(row).Node) + "="
		}
		prompt.Open(&s.Place, prompt.Spec{Label: "shift", Text: text, Hint: hint, Submit: func(text string) (err error) {
			var chosen []index.Shift
			if strings.TrimSpace(text) != "" {
				chosen, err = index.ParseShifts(text)
			}
			if err == nil {
				s.Shift(chosen)
			}
			return err
		}})
	})
}
