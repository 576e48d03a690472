package session

import (
	"braid/index/analyze"
	"braid/index/export"
)

// Choice is what the user has made of a finding. Unlike most methods, jobs may call it.
func (s *Session) Choice(f *analyze.Finding) export.Choice {
	if choices := s.choices.Load(); choices != nil {
		return (*choices)(*f)
	}
	return export.Undecided
}

// Choose pins or dismisses a finding, or takes that back.
func (s *Session) Choose(f *analyze.Finding, choice export.Choice) {
	s.Case.Choose(*f, choice)
	s.SaveCase()
	s.applyChoices()
}

// applyChoices puts pinned findings first in the banner and the overview, and keeps dismissed ones out.
func (s *Session) applyChoices() {
	choices := s.Case.Choices()
	s.choices.Store(&choices)
	if d := &s.Diagnosis; d.Done && d.Err == nil {
		kept, summary := export.Choose(d.Findings, choices)
		d.Summary, d.Alarms = summary, alarmsOf(kept)
	}
}
