package columns

import (
	"cmp"
	"context"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// column is the records of one node, pod or component.
type column struct {
	name            string // the facet's value
	role            string // only columns of one role stand side by side
	title, detail   string
	style           paint.Style
	first, last     time.Time // of all its records, whatever the filter
	records, errors int       // of those that are shown
	repeats         int       // folded away, and not among records
	rows            rowList
	covers          func(from, to time.Time) bool // nil where the filter names no component, pod or container
	origin          time.Time                     // when aligned on an anchor: the time that counts as zero
	anchored        bool                          // it has a record of the anchor's pattern
}

type columnKey struct {
	name string
	pod  int
}

// request is what a layout is made from.
type request struct {
	view     *session.View
	shown    *index.Selection // the records that get a line
	unfolded *index.Selection // those and their repeats
	facet    index.Facet
	anchor   index.Anchor
	aligned  bool
	mixed    bool // nodes of all roles stand side by side
	dimming  bool
}

// layout is the shown records, dealt into columns. It never changes.
type layout struct {
	request
	columns []*column
	byKey   map[columnKey]int
	grace   int64 // the seconds after the anchor's that count as part of it

	byRole   map[string]*index.Selection
	patterns *index.Patterns
	common   map[string][]bool // by role and pattern; nil unless dimming
}

func (r request) keyOf(h index.Header) columnKey {
	switch r.facet {
	case index.ByPod:
		return columnKey{pod: h.Pod}
	case index.ByComponent:
		return columnKey{name: h.Component}
	}
	return columnKey{name: h.Node}
}

func (r request) keyOfGroup(g index.Group) columnKey {
	if r.facet == index.ByPod {
		return columnKey{pod: g.Pod}
	}
	return columnKey{name: g.Name}
}

// scope selects the records whose nodes, pods or components get a column. It heeds the terms that
// say who, and not those that say what or when: a node with nothing to show is an answer too.
func (r request) scope(ctx context.Context) (*index.Selection, error) {
	who, _ := session.Divide(r.view.Query, model.KeyNode, model.KeyNamespace, model.KeyPod, model.KeyUID,
		model.KeyContainer, model.KeyComponent, model.KeySource)
	if named, _ := session.Divide(who, session.KeysOf(r.facet)...); r.facet != index.ByNode && named.IsEmpty() {
		return r.shown, nil // every pod of a bundle would be hundreds of empty columns
	}
	scope, err := r.view.Index.Select(ctx, who)
	if err != nil {
		return nil, err
	}
	return scope.Or(r.shown), nil
}

func (r request) build(ctx context.Context) (*layout, error) {
	scope, err := r.scope(ctx)
	if err != nil {
		return nil, err
	}
	ix := r.view.Index
	groups := slices.Clone(r.view.Nodes)
	if r.facet != index.ByNode {
		groups = ix.All().Groups(r.facet)
	}
	groupsOf := func(rows *index.Selection) []index.Group {
		if rows.Len() == ix.Len() {
			return groups
		}
		return rows.Groups(r.facet)
	}
	inScope, shown := map[columnKey]bool{}, map[columnKey]index.Group{}
	for _, g := range groupsOf(scope) {
		inScope[r.keyOfGroup(g)] = g.Name != ""
	}
	for _, g := range groupsOf(r.shown) {
		shown[r.keyOfGroup(g)] = g
	}
	r.sort(groups)
	l := &layout{request: r, byKey: map[columnKey]int{}}
	for _, g := range groups {
		if key := r.keyOfGroup(g); inScope[key] || shown[key].Records > 0 {
			l.byKey[key] = len(l.columns)
			l.columns = append(l.columns, r.newColumn(g, shown[key]))
		}
	}
	if !l.selectNodes(ctx) {
		err = l.deal(ctx)
	}
	if r.folded() {
		l.countRepeats()
	}
	if err == nil {
		err = l.selectRoles(ctx)
	}
	if err == nil && r.dimming {
		err = l.findCommon(ctx)
	}
	if err == nil && r.aligned {
		err = l.align(ctx)
	}
	return l, err
}

// folded reports whether repeats are left out. The time between two lines is then no sign of silence.
func (r request) folded() bool { return r.shown != r.unfolded }

// countRepeats makes the headers count the records that are folded away too.
func (l *layout) countRepeats() {
	for _, g := range l.unfolded.AndNot(l.shown).Groups(l.facet) {
		if i, ok := l.byKey[l.keyOfGroup(g)]; ok {
			l.columns[i].repeats = g.Records
			l.columns[i].errors += session.Errors(g)
		}
	}
}

// sort puts groups in the order of their columns: by role, then by name, and pods of one name by age. A node
// that is only mentioned a few times, such as the bootstrap node, must not push a master off the first page.
func (r request) sort(groups []index.Group) {
	const minorShare = 1000
	rank := func(g index.Group) int {
		switch {
		case g.Name == "":
			return 2
		case r.facet == index.ByNode && g.Records*len(groups) < r.view.Index.Len()/minorShare:
			return 1
		}
		return 0
	}
	roles := map[string]string{}
	for _, g := range groups {
		roles[g.Name] = r.roleOf(g.Name)
	}
	slices.SortStableFunc(groups, func(a, b index.Group) int {
		if a.Name != "" && b.Name != "" && roles[a.Name] != roles[b.Name] {
			return analyze.CompareRoles(roles[a.Name], roles[b.Name])
		}
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name), a.First.Compare(b.First))
	})
}

func (r request) newColumn(whole, shown index.Group) *column {
	c := &column{name: whole.Name, role: r.roleOf(whole.Name), title: whole.Name, first: whole.First, last: whole.Last, records: shown.Records,
		errors: session.Errors(shown)}
	switch {
	case r.facet == index.ByNode:
		c.title, c.style = r.view.NodeName(whole.Name), r.view.NodeStyle(whole.Name)
	case r.facet == index.ByPod && whole.Pod >= 0:
		pod := r.view.Index.Pods()[whole.Pod]
		c.title, c.detail, c.style = cmp.Or(pod.Name, "pod"), session.ShortUID(pod), r.view.NodeStyle(pod.Node)
	case whole.Name == "":
		c.title = "(none)"
	}
	if coverage := r.view.Coverage; coverage != nil && r.facet == index.ByNode {
		c.cover(coverage, whole.Name)
	} else if coverage != nil {
		c.cover(coverage, "")
	}
	return c
}

// align gives each column the time of its first record of the anchor's pattern, whatever the filter.
func (l *layout) align(ctx context.Context) error {
	ix := l.view.Index
	anchor, _ := ix.Find(l.anchor)
	record, err := ix.Record(anchor)
	if err != nil {
		return err
	}
	same, err := ix.Select(ctx, session.PatternTerm(&record))
	if err != nil {
		return err
	}
	// Within a range of time, "first" means the first in that range: a node's second boot can be chosen so.
	when, _ := session.Divide(l.view.Query, model.KeySince, model.KeyUntil)
	if same, err = same.Select(ctx, when); err != nil {
		return err
	}
	for _, g := range same.Groups(l.facet) {
		if i, ok := l.byKey[l.keyOfGroup(g)]; ok && !g.First.IsZero() {
			l.columns[i].origin, l.columns[i].anchored = g.First, true
		}
	}
	fallback := cmp.Or(l.columns[l.columnOf(anchor)].origin, ix.Header(anchor).Time)
	for _, c := range l.columns {
		c.origin = cmp.Or(c.origin, fallback)
	}
	l.allowGrace()
	return nil
}

func (l *layout) columnOf(row index.Row) int { return l.byKey[l.keyOf(l.view.Index.Header(row))] }
