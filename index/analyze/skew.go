package analyze

import (
	"context"

	"braid/index"
	"braid/index/analyze/internal/skew"
)

// Skew is a sign in the bundle that a node's clock is off by a second or more.
type Skew struct {
	Node    string
	Shift   index.Shift // would correct it
	Summary string      // what is off by how much, and what shows it
	Row     index.Row   // a record that shows it
}

// Skews lists the nodes whose clocks the bundle shows to be off, the furthest first. It goes by etcd's reports of its peers'
// clocks, by when kubelets hear of the pods that were scheduled to them, and by chrony's steps. A skew that ix's shifts correct is left out.
func Skews(ctx context.Context, ix *index.Index) ([]Skew, error) {
	found, err := skew.Find(ctx, ix)
	list := make([]Skew, len(found))
	for i, s := range found {
		list[i] = Skew(s)
	}
	return list, err
}
