package match

import (
	"slices"

	"braid/model"
)

// Witness is the set of a query's leaves that made it true of a record. Leaves past the 64th
// share bits, which can only leave a needless alternative in what Prune returns.
type Witness uint64

// AnyWitness holds every leaf.
const AnyWitness = ^Witness(0)

// Prune returns the query without the alternatives that no witness needed.
// For `a,b c`, and the witness of a record that holds b and c, that is `b c`.
func (q *Query) Prune(seen Witness) model.Query {
	pruned, _ := q.prune(seen)
	return pruned
}

func (q *Query) prune(seen Witness) (_ model.Query, needed bool) {
	op := q.Source.Op
	if op == model.OpNot || len(q.args) == 0 {
		return q.Source, op == model.OpNot || seen&q.witness != 0
	}
	var kept []model.Query
	for _, arg := range q.args {
		pruned, needed := arg.prune(seen)
		switch last := len(kept) - 1; {
		case !needed && op == model.OpAnd:
			return q.Source, false
		case !needed:
		case op == model.OpOr && pruned.Op == model.OpText && last >= 0 && kept[last].Op == model.OpText:
			kept[last] = model.Text(slices.Concat(kept[last].Values, pruned.Values)...)
		default:
			kept = append(kept, pruned)
		}
	}
	if op == model.OpAnd {
		return model.And(kept...), true
	}
	if len(kept) == 0 {
		return q.Source, false
	}
	return model.Or(kept...), true
}
