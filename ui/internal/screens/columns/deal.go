package columns

import (
	"context"
	"slices"

	"braid/index"
	"braid/model"
)

const (
	// cancelEvery is how many records are dealt between two looks at the context.
	cancelEvery = 1 << 16
	// mostSelected is the number of columns up to which a query for each beats one pass over the records.
	mostSelected = 24
)

// rowList is a column's rows in order: an *index.Selection, or a hand.
type rowList interface {
	Len() int
	Row(i int) index.Row
	Rank(index.Row) int
}

type hand []index.Row

func (h hand) Len() int            { return len(h) }
func (h hand) Row(i int) index.Row { return h[i] }
func (h hand) Rank(row index.Row) int {
	i, _ := slices.BinarySearch(h, row)
	return i
}

// selectNodes fills the columns with a query for each node, and reports whether that served.
// It does not for pods, since uid: also selects records that only mention one.
func (l *layout) selectNodes(ctx context.Context) bool {
	if l.facet != index.ByNode || len(l.columns) > mostSelected {
		return false
	}
	rest := l.shown
	for _, c := range l.columns {
		rows := rest // of no node: that column is the last
		if c.name != "" {
			var err error
			if rows, err = l.shown.Select(ctx, model.Term(model.KeyNode, c.name)); err != nil {
				return false
			}
		}
		if rows.Len() != c.records { // a name with a "*" can select other nodes too
			return false
		}
		c.rows, rest = rows, rest.AndNot(rows)
	}
	return true
}

// deal fills the columns in one pass over the records, and counts them anew: a pod's group also
// counts the records that only mention it, but each record stands in one column.
func (l *layout) deal(ctx context.Context) error {
	hands := make([]hand, len(l.columns))
	for i, c := range l.columns {
		hands[i], c.errors = make(hand, 0, c.records), 0
	}
	dealt := 0
	for row := range l.shown.Rows() {
		i := l.columnOf(row)
		hands[i] = append(hands[i], row)
		if l.view.AllErrors.Contains(row) {
			l.columns[i].errors++
		}
		if dealt++; dealt%cancelEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for i, c := range l.columns {
		c.rows, c.records = hands[i], len(hands[i])
	}
	return nil
}
