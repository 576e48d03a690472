package matching

import (
	"strings"
	"time"

	"braid/index/internal/format/stamp"
)

// IsSecondhand reports whether the record is a quotation, or the line that brings one in: that is
// written in the same instant, and ends with the quotation's first line.
func (c *Cursor) IsSecondhand() bool {
	row, h := c.Row(), c.Header()
	if quoted := c.isQuotation(); quoted || !h.OwnLog || int(row)+1 == c.Index.Len() {
		return quoted
	}
	// The records of one instant are in order of source, so the next of this source is the next row.
	if next := c.table.Time.At(c.table.Order[row+1]); !stamp.Time(next).Equal(h.Time) || c.Index.Header(row+1).Source != h.Source {
		return false
	}
	defer c.At(row)
	return c.At(row + 1).isQuotation()
}

// isQuotation tells a klog line that a container copied from another's log, as operators do when an
// installer fails, by its own stamp, which is older than the runtime's.
func (c *Cursor) isQuotation() bool {
	const (
		longestDelay        = 10 * time.Second // a loaded node can be slow to collect a line
		longestDelayInBurst = time.Second
		burst               = time.Millisecond
	)
	h := c.Header()
	if !h.OwnLog {
		return false
	}
	delay := c.klogDelay(h.Time)
	if delay <= longestDelayInBurst || delay > longestDelay {
		return delay > longestDelay
	}
	for row := c.Row() - 1; row >= 0; row-- {
		before := c.Index.Header(row)
		if inBurst := h.Time.Sub(before.Time) < burst; !inBurst || before.Source == h.Source {
			return inBurst
		}
	}
	return false
}

// klogDelay is how long before collected a klog line was written, or 0 for any other line.
// The line has no zone, and zones differ by quarter hours, so those are left out.
func (c *Cursor) klogDelay(collected time.Time) time.Duration {
	const layout, zoneStep, clockSkew = "15:04:05.000000", 15 * time.Minute, 10 * time.Second
	end, known := c.clocks.Get(c.Cursor, struct{}{})
	if !known {
		r := c.Record()
		header, _, found := strings.Cut(r.Raw, r.Caller+"] ")
		if end = strings.LastIndexByte(header, '.') + len(".000000"); r.Caller == "" || !found || end < len(layout) || end > len(header) {
			end = 0
		}
		c.clocks.Put(c.Cursor, struct{}{}, end)
	}
	if end == 0 || end > len(c.Raw()) {
		return 0
	}
	written, err := time.Parse(layout, c.Raw()[end-len(layout):end])
	delay := (collected.Sub(collected.Truncate(zoneStep)) - written.Sub(written.Truncate(zoneStep)) + zoneStep) % zoneStep
	if err != nil || delay > zoneStep-clockSkew {
		return 0
	}
	return delay
}
