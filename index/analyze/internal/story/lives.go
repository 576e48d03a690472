package story

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/rules"
)

// sameLook is how far apart the kubelet logs what it saw in one look at the runtime. It looks once a second.
const sameLook = 200 * time.Millisecond

// life is what the kubelet reported of one ID: a run of a container, or a sandbox.
type life struct {
	id           string
	seen, exited time.Time // exited is zero if no exit was reported
	failed       bool
	added        int // how often the pod had been added to a kubelet when the ID was first seen
}

// lives lists the IDs in the order in which they were first seen.
func (t *teller) lives(seen []mention) (all []*life) {
	byID, added := map[string]*life{}, 0
	for _, m := range seen {
		if m.rule.Kind == kindAdded {
			added++
		}
		id := t.idAt(m.row)
		if id == "" || !slices.Contains([]string{kindStarted, kindKilled, kindExited}, m.rule.Kind) {
			continue
		}
		l := byID[id]
		if l == nil {
			l = &life{id: id, seen: m.time, added: added}
			byID[id], all = l, append(all, l)
		}
		if m.rule.Kind == kindExited && l.exited.IsZero() {
			l.exited, l.failed = m.time, t.at.Field("exitCode") != "0"
		}
	}
	return all
}

// idAt moves the cursor to a record, and returns the ID of the container that it is about, or "".
func (t *teller) idAt(row index.Row) string {
	return strings.Clone(t.at.At(row).Text(t.set.Values[rules.ValueContainerID]))
}
