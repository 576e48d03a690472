package cause

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/matching"
	"braid/model"
)

var unitName = regexp.MustCompile(`([\w.-]+)\.service: `)

// unit goes from systemd's word that a unit's process exited to what that process said last.
func (t tracer) unit() {
	const lately = time.Minute
	for _, m := range slices.Backward(t.latest.Matches[max(0, len(t.latest.Matches)-sampledRecords):]) {
		exited := unitName.FindStringSubmatch(t.at.At(m.Row).Record().Text)
		if exited == nil {
			continue
		}
		unit, exit := strings.Clone(exited[1]), t.at.Header()
		var tail []index.Row
		for row := m.Row - 1; row >= 0 && m.Row-row < longestSearch && len(tail) < longestTail; row-- {
			h := t.at.Index.Header(row)
			if exit.Time.Sub(h.Time) > lately {
				break
			}
			// The unit k3s-agent logs as k3s, and docker as dockerd.
			if h.Node == exit.Node && h.Kind == model.KindLog && h.Component != "" && (strings.Contains(unit, h.Component) || strings.HasPrefix(h.Component, unit)) {
				tail = append(tail, row)
			}
		}
		if len(tail) == 0 || strings.Contains(t.at.Record().Text, "code=killed") {
			return
		}
		if words := bestOf(t.at, t.set, [][]index.Row{tail}); words.IsError && words.After <= 1 && !t.in.Holds(words.Row) {
			t.quote(words, "")
		}
		return
	}
}

// node adds what came just before to a node that stopped reporting: the last thing that it logged.
func (t tracer) node() {
	if t.latest.Node == "" || !t.in.Ongoing() {
		return
	}
	logs := t.at.Select(model.And(matching.OfKind(model.KindLog), model.Term(model.KeyNode, t.latest.Node)))
	_, end := logs.Span()
	if end.IsZero() || end.Sub(t.latest.First) > time.Minute || t.latest.Last.Sub(end) <= time.Minute {
		return
	}
	row, _ := logs.Prev(t.at.Index.RowAt(end.Add(time.Nanosecond)))
	last := complaint.Of(t.at.At(row), t.set)
	t.in.Cause.Rows = []index.Row{row}
	t.in.Cause.Advice = fmt.Sprintf("Its logs end at %s UTC, with %s saying: %s. Look at the machine itself: its power, its network, its console.",
		end.Format(time.TimeOnly), t.at.Header().Component, strings.TrimRight(last, "."))
}
