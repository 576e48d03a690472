package analyze

import (
	"context"
	"time"

	"braid/index"
	"braid/index/analyze/internal/coverage"
	"braid/index/internal/columns"
	"braid/model"
)

// Coverage is when some logs were collected. It tells a program that was quiet from one whose log is not in the bundle.
type Coverage struct {
	Note string // what is lacking, such as "etcd's logs begin at 13:32:10"; "" if nothing is

	logs *coverage.Logs
}

// CoverageOf is the coverage of the logs that a query names by component, pod, UID or container. It is nil where it names none.
func CoverageOf(ctx context.Context, ix *index.Index, q model.Query) (*Coverage, error) {
	logs, err := coverage.Of(ctx, (*columns.Handle)(ix).Table(), q)
	if logs == nil {
		return nil, err
	}
	return &Coverage{logs.Note(), logs}, nil
}

// Covers reports whether a record that a node wrote between two times could be in the bundle. The node "" is any.
func (c *Coverage) Covers(node string, from, to time.Time) bool { return c.logs.Covers(node, from, to) }
