package analyze

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"braid/index"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/moment"
	"braid/model"
)

// Window is the stretch of time over which nodes are compared.
type Window uint8

// The windows.
const (
	SharedWindow Window = iota // while every node has logs; the whole span where there is no such time
	WholeSpan
)

// Comparison sets nodes against each other.
type Comparison struct {
	Nodes       []index.Group // each node's coverage and severities, over the whole selection
	Window      Window        // the one that was used for the first of Peers
	First, Last time.Time     // its bounds
	Differences []Difference  // the most telling first
	// Peers are the sets of nodes that were compared among themselves.
	Peers []Peers
}

// Uncompared lists the nodes that are in none of Peers: they have no logs, or no other node of their role has.
func (c Comparison) Uncompared() (nodes []string) {
	for _, node := range c.Nodes {
		if !slices.ContainsFunc(c.Peers, func(p Peers) bool { return slices.Contains(p.Nodes, node.Name) }) {
			nodes = append(nodes, node.Name)
		}
	}
	return nodes
}

// Peers is nodes of one role, and the window over which they were compared.
type Peers struct {
	Role        string // "" where roles are unknown, or were ignored
	Nodes       []string
	Window      Window
	First, Last time.Time
}

// Difference is a pattern that only some nodes have, or that one has far more of.
type Difference struct {
	Pattern             // Nodes has every compared node, with 0 where it has none, unless they are more than 32
	Summary string      // such as "only on master-2" or "12 times more on master-0"
	Query   model.Query // selects the records that were counted
	Role    string      // of the nodes among which it was found

	surprise float64
	alone    bool // the other nodes do not run its program at all
}

// CompareNodes finds what sets the nodes of sel apart from the others of their role, or from all others where no two
// share one. A pattern that lies wholly outside the shared window is not lost: it is compared among the nodes that were logging at the time.
func (r *Rules) CompareNodes(ctx context.Context, sel *index.Selection, window Window) (Comparison, error) {
	return r.compareNodes(ctx, sel, window, Roles(sel.Index()))
}

// CompareAcrossRoles is CompareNodes of every node with every other.
func (r *Rules) CompareAcrossRoles(ctx context.Context, sel *index.Selection, window Window) (Comparison, error) {
	return r.compareNodes(ctx, sel, window, nil)
}

func (r *Rules) compareNodes(ctx context.Context, sel *index.Selection, window Window, roles map[string]string) (Comparison, error) {
	c := Comparison{Window: WholeSpan}
	c.Nodes = slices.DeleteFunc(sel.Groups(index.ByNode), func(g index.Group) bool { return g.Name == "" })
	c.First, c.Last = sel.Span()
	if len(c.Nodes) < 2 {
		return c, nil
	}
	byRole := likeWithLike(activityOf(sel.Index(), c.Nodes), roles)
	for _, role := range slices.SortedFunc(maps.Keys(byRole), CompareRoles) {
		peers, differences, err := r.comparePeers(ctx, sel, window, byRole[role])
		if err != nil {
			return Comparison{}, err
		}
		for i := range differences {
			differences[i].Role = role
		}
		peers.Role = role
		c.Peers, c.Differences = append(c.Peers, peers), append(c.Differences, differences...)
	}
	c.Window, c.First, c.Last = c.Peers[0].Window, c.Peers[0].First, c.Peers[0].Last
	slices.SortStableFunc(c.Differences, func(a, b Difference) int {
		return cmp.Or(compareNoise(&a.Pattern, &b.Pattern), incident.FalseFirst(a.alone, b.alone),
			compareTelling(&a.Pattern, &b.Pattern), cmp.Compare(b.surprise, a.surprise))
	})
	return c, nil
}

// likeWithLike divides nodes by role, and keeps the roles that have two or more. Where none has, all nodes are one set.
func likeWithLike(nodes []*activity, roles map[string]string) map[string][]*activity {
	byRole := map[string][]*activity{}
	for _, node := range nodes {
		byRole[roles[node.name]] = append(byRole[roles[node.name]], node)
	}
	maps.DeleteFunc(byRole, func(_ string, peers []*activity) bool { return len(peers) < 2 })
	if len(byRole) == 0 {
		byRole[""] = nodes
	}
	return byRole
}

func (r *Rules) comparePeers(ctx context.Context, sel *index.Selection, window Window, nodes []*activity) (Peers, []Difference, error) {
	ix, p := sel.Index(), Peers{Window: WholeSpan}
	for _, node := range nodes {
		p.Nodes = append(p.Nodes, node.name)
	}
	onNodes, err := sel.Select(ctx, model.Term(model.KeyNode, p.Nodes...))
	if err != nil {
		return p, nil, err
	}
	everywhen, err := r.Patterns(ctx, onNodes, 0)
	if err != nil {
		return p, nil, err
	}
	p.First, p.Last = onNodes.Span()
	c, inWindow := newContrast(ix, nodes), everywhen
	if first, last := c.shared(p.First, p.Last); window == SharedWindow && first.Before(last) {
		p.Window, p.First, p.Last, c.within = SharedWindow, first, last, moment.Between(first, moment.JustAfter(last))
		inWindow, err = r.Patterns(ctx, onNodes.And(ix.SelectRange(ix.RowAt(first), ix.RowAt(moment.JustAfter(last)))), 0)
	}
	return p, c.differences(everywhen, inWindow, p.First, p.Last), err
}

// compareTelling puts noise last, and before that the worst severity first.
func compareTelling(a, b *Pattern) int {
	return cmp.Or(compareNoise(a, b), cmp.Compare(max(b.Severity, model.Info), max(a.Severity, model.Info)))
}
