package columns

import (
	"context"
	"slices"

	"braid/index"
	"braid/model"
	"braid/ui/internal/session"
)

// noNode is the role of the column of records that no node wrote. It never stands beside a node's.
const noNode = "(no node)"

// roleOf says which columns a node may stand beside: those of the same role. Nodes that the filter names were meant to be compared.
func (r request) roleOf(node string) string {
	named, _ := session.Divide(r.view.Query, model.KeyNode)
	switch {
	case r.facet != index.ByNode:
		return ""
	case node == "":
		return noNode
	case r.mixed || !named.IsEmpty():
		return ""
	}
	return r.view.Roles[node]
}

// roles divides the columns, which are sorted by role, into those of each.
func (l *layout) roles() (roles [][]*column) {
	for start, end := 0, 0; start < len(l.columns); start = end {
		for end < len(l.columns) && l.columns[end].role == l.columns[start].role {
			end++
		}
		roles = append(roles, l.columns[start:end])
	}
	return roles
}

// peers are the columns of one column's role.
func (l *layout) peers(of *column) []*column {
	roles := l.roles()
	return roles[slices.IndexFunc(roles, func(columns []*column) bool { return columns[0].role == of.role })]
}

// pages divides the columns into screens. No screen has two roles.
func (l *layout) pages(perPage int) (pages [][]*column) {
	for _, columns := range l.roles() {
		pages = slices.AppendSeq(pages, slices.Chunk(columns, perPage))
	}
	return pages
}

// selectRoles finds the records of each role, so that jumps can stay within one.
func (l *layout) selectRoles(ctx context.Context) (err error) {
	l.byRole = map[string]*index.Selection{}
	roles := l.roles()
	for _, columns := range roles {
		var nodes []string
		for _, c := range columns {
			nodes = append(nodes, c.name)
		}
		rows := l.view.Index.All()
		if len(roles) > 1 {
			rows, err = rows.Select(ctx, model.Term(model.KeyNode, nodes...))
		}
		if err != nil {
			return err
		}
		l.byRole[columns[0].role] = rows
	}
	return nil
}

// Among leaves out of targets the records of the roles that are not in view.
func (c *Columns) Among(targets *index.Selection) *index.Selection {
	if !c.Ready() || len(c.visible()) == 0 {
		return targets
	}
	return targets.And(c.layout.byRole[c.visible()[0].role])
}

// nextRole goes round the roles, and then sets all nodes side by side, whatever their role.
func (c *Columns) nextRole() {
	if len(c.visible()) == 0 {
		return
	}
	next := slices.IndexFunc(c.pages[c.page:], func(page []*column) bool { return page[0].role != c.visible()[0].role })
	severalRoles := slices.ContainsFunc(c.layout.columns, func(col *column) bool { return col.role != c.layout.columns[0].role && col.role != noNode })
	switch {
	case c.mixed:
		c.mixed, c.toFirst = false, true
	case next >= 0:
		c.turn(next)
	case severalRoles:
		c.mixed, c.toFirst = true, true
		c.s.Say("All nodes, whatever their role.")
	case len(c.layout.roles()) > 1:
		c.turn(-c.page)
	default:
		c.s.Say("These columns are not of several roles.")
	}
}
