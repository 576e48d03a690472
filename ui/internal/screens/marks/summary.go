package marks

import (
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// SummaryKey works on every screen.
func SummaryKey(s *session.Session) screen.Binding {
	return screen.Bind("I", "write the case's summary", s.OnceLoaded(func() { EditSummary(s) }))
}

// EditSummary opens the user's summary of the case.
func EditSummary(s *session.Session) {
	prompt.Edit(&s.Place, "Your summary of the case", s.Case.Summary(), func(text string) {
		s.Case.SetSummary(text)
		if text == "" {
			s.Say("The case has no summary of yours.")
		} else {
			s.Say("Case notes will lead with this summary, and slices carry it. S saves either.")
		}
		s.SaveCase()
	})
}
