package analyze

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/model/figure"
)

// Symptoms lists the findings that the one with that ID explains directly.
func Symptoms(findings []Finding, id string) (symptoms []Finding) {
	for _, f := range findings {
		if f.CausedBy == id && id != "" {
			symptoms = append(symptoms, f)
		}
	}
	return symptoms
}

// Summary tells a list of findings, as Findings returns it, in a few sentences that can be pasted into a case.
func Summary(findings []Finding) string {
	const mostOthers = 2
	var alarms []Finding
	var expected []string
	for _, f := range findings {
		if f.Impact != Context && f.CausedBy == "" {
			alarms = append(alarms, f)
		} else if f.Expected != "" {
			expected = append(expected, f.Expected)
		}
	}
	if len(findings) == 0 {
		return "No rule found anything, and no warning or error keeps recurring."
	}
	if len(alarms) == 0 {
		return strings.TrimSpace("Nothing needs attention: " + tellContext(len(findings), expected))
	}
	first := alarms[0]
	sentences := []string{sentence(first.Title), tellTimes(first)}
	if first.Cause != "" && !strings.Contains(first.Title, first.Cause) {
		sentences = append(sentences, sentence("In its own words: "+first.Cause))
	}
	if symptoms := descendants(findings, first.ID); len(symptoms) > 0 {
		sentences = append(sentences, sentence(fmt.Sprintf("It explains %s, such as: %s", figure.Plural(len(symptoms), "other finding"), symptoms[0].Title)))
	}
	for _, f := range alarms[1:min(len(alarms), 1+mostOthers)] {
		lead := [...]string{RecoveryUnknown: "Also: ", Recovered: "Over by now: ", NotRecovered: "Also still wrong: "}[f.Recovery]
		sentences = append(sentences, sentence(lead+f.Title))
	}
	if more := len(alarms) - 1 - mostOthers; more > 0 {
		sentences = append(sentences, "The list has "+figure.Plural(more, "lesser finding")+" after these.")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func descendants(findings []Finding, id string) []Finding {
	all := Symptoms(findings, id)
	for i := 0; i < len(all) && len(all) < len(findings); i++ {
		all = append(all, Symptoms(findings, all[i].ID)...)
	}
	return all
}

func tellContext(count int, expected []string) string {
	text := "the only finding is context"
	if count > 1 {
		text = fmt.Sprintf("all %s findings are context", figure.Count(count))
	}
	if len(expected) < 2 {
		return text + "."
	}
	counts := map[string]int{}
	for _, why := range expected {
		counts[why]++
	}
	commonest := slices.MaxFunc(expected, func(a, b string) int { return counts[a] - counts[b] })
	return fmt.Sprintf("%s, %d of them %s.", text, counts[commonest], commonest)
}

func tellTimes(f Finding) string {
	if f.First.IsZero() {
		return ""
	}
	text := "It began at " + f.First.Format(time.DateTime) + " UTC"
	if len(f.Episodes) > 1 {
		text += fmt.Sprintf(", came in %d episodes,", len(f.Episodes))
	}
	switch f.Recovery {
	case Recovered:
		return text + " and was over by " + f.RecoveredAt.Format(time.DateTime) + "."
	case NotRecovered:
		return text + " and had not ended when the bundle was collected."
	}
	return text + " and the bundle does not show whether it ended."
}

func sentence(text string) string {
	if strings.HasSuffix(text, "…") {
		return text
	}
	return strings.TrimRight(text, ". ") + "."
}
