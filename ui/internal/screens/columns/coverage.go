package columns

import (
	"sort"
	"time"

	"braid/index/analyze"
)

// cover narrows a column's span to the logs that the filter names. The node is "" for a pod's or a component's column.
func (c *column) cover(coverage *analyze.Coverage, node string) {
	c.covers = func(from, to time.Time) bool { return coverage.Covers(node, from, to) }
	if !c.covers(c.first, c.last) {
		return
	}
	first, last, steps := c.first, c.last, int(c.last.Sub(c.first))
	c.first = first.Add(time.Duration(sort.Search(steps, func(n int) bool { return c.covers(first, first.Add(time.Duration(n))) })))
	c.last = last.Add(-time.Duration(sort.Search(steps, func(n int) bool { return c.covers(last.Add(-time.Duration(n)), last) })))
}

// lacks reports whether the logs that the filter names were not collected for any of a stretch of time.
func (c *column) lacks(from, to time.Time) bool { return c.covers != nil && !c.covers(from, to) }
