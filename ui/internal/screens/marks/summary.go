package marks

import (
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// SummaryKey edits the user's summary of the case.
func SummaryKey(s *session.Session) screen.Binding {
	return screen.Bind("I", "write the case's summary", s.OnceLoaded(func() {
		prompt.Edit(&s.Place, "Your summary of the case", s.Case.Summary(), func(text string) {
			s.Case.SetSummary(text)
			if text == "" {
				s.Say("The case has no summary of yours.")
			} else {
				s.Say("Case notes and slices will lead with this summary; S saves them.")
			}
			s.SaveCase()
		})
	}))
}
