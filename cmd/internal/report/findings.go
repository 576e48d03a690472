package report

import (
	"context"
	"fmt"
	"math"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model/figure"
)

// Findings says what happened: the causes, most important first, and their symptoms.
func Findings(ctx context.Context, rules *analyze.Rules, sel *index.Selection, baseline *Baseline, limit Limit) (Result, error) {
	found, err := rules.Findings(ctx, sel)
	if err != nil {
		return nil, err
	}
	changes, err := compareFindings(ctx, rules, baseline, sel, found)
	s := &findings{findingChanges: changes, Summary: analyze.Summary(found), Findings: []finding{}, symptoms: map[string][]finding{}}
	for i, f := range found {
		listed := newFinding(f)
		listed.change = changes.of(f.ID)
		if i < limit.of(len(found)) {
			s.Findings = append(s.Findings, listed)
		}
		s.symptoms[f.CausedBy] = append(s.symptoms[f.CausedBy], listed)
	}
	s.limit = limit
	return s, err
}

type findings struct {
	envelope
	Summary         string    `json:"summary"`
	Findings        []finding `json:"findings"`
	*findingChanges           // nil without a baseline

	symptoms map[string][]finding // by the ID of their cause; the causes themselves are under ""
	limit    Limit                // the table counts causes alone
}

type finding struct {
	ID       string  `json:"id"`
	Rule     string  `json:"rule"`
	Title    string  `json:"title"`
	Cause    string  `json:"cause"`
	CausedBy *string `json:"caused_by"`
	Impact   string  `json:"impact"`
	Expected string  `json:"expected"`
	span
	Episodes    []span   `json:"episodes"`
	Nodes       []string `json:"nodes"`
	Pods        []string `json:"pods"`
	Recovered   *bool    `json:"recovered"`
	RecoveredAt instant  `json:"recovered_at"`
	Query       string   `json:"query"`
	Records     int      `json:"records"`
	Advice      string   `json:"advice"`
	change
}

func newFinding(f analyze.Finding) finding {
	listed := finding{
		ID: f.ID, Rule: f.Rule, Title: f.Title, Cause: f.Cause, Impact: f.Impact.String(), Expected: f.Expected,
		span: newSpan(f.First, f.Last), Episodes: []span{}, Nodes: list(f.Nodes), Pods: list(f.Pods),
		RecoveredAt: instant{f.RecoveredAt}, Query: f.Query.String(), Records: f.Records, Advice: f.Advice,
	}
	if f.CausedBy != "" {
		listed.CausedBy = &f.CausedBy
	}
	if f.Recovery != analyze.RecoveryUnknown {
		listed.Recovered = new(f.Recovery == analyze.Recovered)
	}
	for _, episode := range f.Episodes {
		listed.Episodes = append(listed.Episodes, newSpan(episode.First, episode.Last))
	}
	return listed
}

const findingIndent = "    "

func (s *findings) print(p *page) {
	causes := s.symptoms[""]
	shown := causes[:s.limit.of(len(causes))]
	if len(causes) > 0 {
		p.paragraph(normal, "", s.Summary)
	}
	s.printTally(p)
	for i, f := range shown {
		p.line(normal, "")
		p.paragraph(bold, fmt.Sprintf("%2d. ", i+1), f.label()+f.Title)
		f.printDetails(p)
		s.printSymptoms(p, f.ID, findingIndent)
	}
	s.printResolved(p, s.limit)
	p.footer(len(shown), len(causes), "finding")
}

// printDetails gives context one line, and an alarm all that there is to say of it.
func (f finding) printDetails(p *page) {
	state, emphasis := "", normal
	isAlarm := f.Impact != analyze.Context.String()
	if f.Recovered != nil && *f.Recovered {
		state = "recovered at " + p.clock(f.RecoveredAt.Time)
	} else if f.Recovered != nil && isAlarm {
		state, emphasis = "NOT RECOVERED", red
	} else if f.Recovered != nil {
		state = "still going on"
	}
	p.paragraph(emphasis, findingIndent, figure.Join(p.between(f.span), state, f.Impact, figure.Plural(f.Records, "record"), "finding:"+f.ID))
	if !isAlarm {
		return
	}
	if f.ChangeReason != "" {
		p.paragraph(normal, findingIndent, string(f.Change)+": "+f.ChangeReason)
	}
	if f.Cause != "" && !strings.Contains(f.Title, f.Cause) {
		p.paragraph(normal, findingIndent+"cause: ", f.Cause)
	}
	var nodes, starts []string
	for _, node := range f.Nodes {
		nodes = append(nodes, p.node(node))
	}
	for _, episode := range f.Episodes {
		starts = append(starts, p.clock(episode.First.Time))
	}
	if len(starts) > 1 {
		p.paragraph(normal, findingIndent, figure.Plural(len(starts), "episode")+", from "+firstFew(starts, 6))
	}
	if where := figure.Join(firstFew(nodes, 6), firstFew(f.Pods, 2)); where != "" {
		p.paragraph(normal, findingIndent, where)
	}
	if f.Advice != "" {
		p.paragraph(faint, findingIndent, strings.Join(strings.Fields(f.Advice), " "))
	}
}

// printSymptoms lists what a finding explains, a line each, and under each what that explains in turn.
func (s *findings) printSymptoms(p *page, id, indent string) {
	const fewSymptoms = 8
	symptoms := s.symptoms[id]
	shown := len(symptoms)
	if s.limit.of(math.MaxInt) < math.MaxInt {
		shown = min(shown, fewSymptoms)
	}
	for _, f := range symptoms[:shown] {
		p.paragraph(normal, indent+"→ ", figure.Join(f.label()+f.Title, "finding:"+f.ID))
		s.printSymptoms(p, f.ID, indent+"  ")
	}
	if shown < len(symptoms) {
		p.line(faint, fmt.Sprintf("%s→ and %d more; --limit 0 lists them", indent, len(symptoms)-shown))
	}
}

func firstFew(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
