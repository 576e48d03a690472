package ingest

import "braid/index/internal/pods"

// row is one record on its way into the columns.
type row struct {
	stamp                        int64
	offset, length, line, origin uint32
	podKey                       pods.Key
	flags                        Flags
}

func (c *Columns) grow(n int) {
	*c = Columns{n, c.Stamp.Grow(n), c.Offset.Grow(n), c.Length.Grow(n), c.Line.Grow(n), c.Origin.Grow(n), c.PodKey.Grow(n), c.Flags.Grow(n)}
}

func (c *Columns) prefix() Columns {
	n := c.Len
	return Columns{n, c.Stamp.Prefix(n), c.Offset.Prefix(n), c.Length.Prefix(n), c.Line.Prefix(n), c.Origin.Prefix(n), c.PodKey.Prefix(n), c.Flags.Prefix(n)}
}

func (c *Columns) fill(p *Piece, rows []row) {
	for run := range Runs(p) {
		stamps, offsets, lengths, lines := c.Stamp.Of(run), c.Offset.Of(run), c.Length.Of(run), c.Line.Of(run)
		origins, podKeys, flags := c.Origin.Of(run), c.PodKey.Of(run), c.Flags.Of(run)
		rows := rows[run.First-p.FirstID:][:run.Len]
		for i := range rows {
			r := &rows[i]
			stamps[i], offsets[i], lengths[i], lines[i] = r.stamp, r.offset, r.length, r.line
			origins[i], podKeys[i], flags[i] = r.origin, r.podKey, r.flags
		}
	}
}
