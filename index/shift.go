package index

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index/internal/names"
	"braid/index/internal/resolve"
)

// Shift corrects a node's clock: By is added to the times that the node itself wrote.
type Shift struct {
	Node string // as node: takes it
	By   time.Duration
}

// longestShift keeps every time within what nanoseconds can hold. A clock that is further off was never set.
const longestShift = 100 * 365 * 24 * time.Hour

// ParseShifts reads NODE=DURATION, or several with commas between them. Its error is a *UsageError.
func ParseShifts(list string) (shifts []Shift, err error) {
	for text := range strings.SplitSeq(list, ",") {
		node, duration, _ := strings.Cut(text, "=")
		by, err := time.ParseDuration(strings.TrimSpace(duration))
		if node = strings.TrimSpace(node); node == "" || err != nil || by.Abs() > longestShift {
			return nil, &UsageError{fmt.Errorf("%q is not a shift: write NODE=DURATION, such as master-2=-1.5s", text)}
		}
		shifts = append(shifts, Shift{node, by})
	}
	return shifts, nil
}

// String writes s as ParseShifts reads it, with its sign.
func (s Shift) String() string {
	if s.By > 0 {
		return s.Node + "=+" + s.By.String()
	}
	return s.Node + "=" + s.By.String()
}

// Shifts lists the shifts that ix has, by the nodes' short names.
func (ix *Index) Shifts() (shifts []Shift) {
	byNode := ix.table().Shifts
	for _, node := range slices.Sorted(maps.Keys(byNode)) {
		shifts = append(shifts, Shift{ix.ShortNode(node), byNode[node]})
	}
	return shifts
}

func (ix *Index) shiftWarning() []string {
	var texts []string
	for _, shift := range ix.Shifts() {
		texts = append(texts, shift.String())
	}
	if len(texts) == 0 {
		return nil
	}
	return []string{"times are shifted (" + strings.Join(texts, ", ") + "); the stamps in raw lines are not"}
}

// Shifted returns the same bundle with these shifts in place of those of ix. Of two for one node the later holds.
// Rows differ between the two, anchors do not, and closing either closes both. A shift that names no node is a *UsageError.
func (ix *Index) Shifted(ctx context.Context, shifts []Shift) (*Index, error) {
	byNode := map[string]time.Duration{}
	for _, shift := range shifts {
		nodes := names.MatchNodes(shift.Node, ix.table().Nodes)
		if len(nodes) == 0 {
			return nil, &UsageError{fmt.Errorf("cannot shift %s: no node has that name%s", shift.Node, ix.nearestNodes(shift.Node))}
		}
		for _, node := range nodes {
			byNode[node] = shift.By
		}
	}
	maps.DeleteFunc(byNode, func(_ string, by time.Duration) bool { return by == 0 })
	table, err := resolve.Shift(ctx, ix.table(), byNode)
	if err != nil {
		return nil, err
	}
	table.Bind(table)
	return indexOf(table), nil
}

func (ix *Index) nearestNodes(name string) string {
	nodes := ix.Nodes()
	for i, node := range nodes {
		nodes[i] = ix.ShortNode(node)
	}
	if len(nodes) == 0 {
		return ""
	}
	return "; the nearest are " + strings.Join(names.Nearest(name, nodes), ", ")
}
