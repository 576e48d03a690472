package filters

import (
	"context"
	"strings"

	"braid/index"
	"braid/model"
	"braid/ui/internal/jobs"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// EditQuery opens the query bar on the current filter.
func EditQuery(s *session.Session) {
	text := s.Filter.Query().String()
	if text != "" {
		text += " "
	}
	parse := func(text string) (model.Query, error) {
		q, err := model.ParseQuery(text)
		if err == nil && s.Loaded() {
			err = checkTimes(s.View.Index, q)
		}
		return q, err
	}
	c := &completer{counter: counter{s: s}}
	v := s.View
	cursor, _ := s.Cursor.Row()
	jobs.Start(s.Jobs, jobs.Job{Slot: "vocabulary"},
		func(context.Context) (vocabulary, error) { return gather(v, cursor), nil },
		func(gathered vocabulary, _ error) { c.words = gathered })
	history, _ := s.Case.History()
	prompt.Open(&s.Place, prompt.Spec{Label: "filter", Text: text, History: history,
		Hint:     `word "a phrase" /regexp/ -not field:value OR · Tab completes · ↑ history`,
		Complete: c.complete,
		Cancel:   func() { s.Jobs.Drop(countSlot) },
		Check: func(text string) error {
			_, err := parse(text)
			return err
		},
		Submit: func(text string) error {
			q, err := parse(text)
			if err == nil {
				s.Jobs.Drop(countSlot)
				s.Filter.Set(q)
				if !q.IsEmpty() {
					s.Case.RememberQuery(strings.TrimSpace(text))
				}
			}
			return err
		}})
}

func checkTimes(ix *index.Index, q model.Query) error {
	if q.Key == model.KeySince || q.Key == model.KeyUntil {
		for _, value := range q.Values {
			if _, err := ix.ResolveTime(value); err != nil {
				return err
			}
		}
	}
	for _, arg := range q.Args {
		if err := checkTimes(ix, arg); err != nil {
			return err
		}
	}
	return nil
}

// Search opens the search bar.
func Search(s *session.Session) {
	_, history := s.Case.History()
	prompt.Open(&s.Place, prompt.Spec{Label: "search", History: history,
		Hint: "text as it stands, or /regexp/ · a capital makes case matter · ↑ history",
		Submit: func(text string) error {
			if text == "" && len(history) > 0 {
				text = history[len(history)-1]
			}
			q, err := session.ParseSearch(text)
			if err == nil && text != "" {
				s.Case.RememberSearch(text)
				s.Search.Start(q)
			}
			return err
		}})
}
