package resolve

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/objects"
	"braid/model"
	"braid/model/figure"
)

// A record of a slice says where it first stood. It is a copy of another with the same time, place and text,
// whether that is in its own bundle, in another slice, or in a slice that was appended to this one.

// resolveSlices comes after the sort, since copies are then neighbours.
func (r *resolver) resolveSlices() error {
	var copies sliceCopies
	for _, src := range r.Sources {
		records, declared := r.readSliceFacts(src)
		if records > 0 && (len(r.Sources) > 1 || len(declared) != 1 || declared[0] < records) {
			copies = sliceCopies{Table: r.Table, reader: r.NewReader(), originals: map[uint32]uint32{}}
		}
	}
	if copies.reader == nil {
		return nil
	}
	for start, end := 0, 0; start < len(r.Order) && r.ctx.Err() == nil; start = end {
		for end < len(r.Order) && r.Time.At(r.Order[end]) == r.Time.At(r.Order[start]) {
			end++
		}
		copies.find(r.Order[start:end])
	}
	for id := range copies.originals {
		r.live.Remove(int(id))
	}
	r.Order = slices.DeleteFunc(r.Order, func(id uint32) bool { return !r.live.Has(int(id)) })
	for i, mark := range r.Marks {
		if original, isCopy := copies.originals[mark.ID]; isCopy {
			r.Marks[i].ID = original
		}
	}
	return r.ctx.Err()
}

// readSliceFacts takes a source's marks and summary, and notes whether it is whole.
func (r *resolver) readSliceFacts(src *columns.Source) (records int, declared []int) {
	written, cutOff := 0, false
	for _, p := range src.Pieces {
		records, declared, cutOff = records+p.Slice.Records, append(declared, p.Slice.Declared...), cutOff || p.Slice.CutOff
		if p.Slice.Summary != "" && !slices.Contains(r.Summaries, p.Slice.Summary) {
			r.Summaries = append(r.Summaries, p.Slice.Summary)
		}
		for _, mark := range p.Slice.Marks {
			r.Marks = append(r.Marks, columns.Mark{ID: uint32(p.FirstID) + mark.Record, Note: mark.Note})
		}
	}
	for _, count := range declared {
		written += count
	}
	switch {
	case len(src.Pieces) == 0 || src.Pieces[len(src.Pieces)-1].End < len(src.Data): // it is still being read
	case cutOff:
		r.Ledger.Damaged(src.File, "the slice is cut off in the middle of a record"+lacking(records, written))
	case records < written:
		r.Ledger.Damaged(src.File, "the slice was cut off or edited"+lacking(records, written))
	}
	return records, declared
}

func lacking(records, written int) string {
	if records >= written {
		return ""
	}
	return fmt.Sprintf(": it has %s of the %s records that were exported", figure.Count(records), figure.Count(written))
}

// sliceMirrors are the other UIDs that slices give for their static pods.
func (r *resolver) sliceMirrors() (mirrors []objects.Pod) {
	for _, p := range r.inOrder {
		mirrors = append(mirrors, p.Slice.Mirrors...)
	}
	return mirrors
}

type sliceCopies struct {
	*columns.Table
	reader    *columns.Reader
	originals map[uint32]uint32 // the id that stays, by that of each copy
}

// placed is a record with what tells whether it is a copy.
type placed struct {
	id        uint32
	file      int
	offset    int64
	path, raw string
	node, pod string
	// remove is how far it is from the bundle: 0 in the bundle itself, 1 in a slice, 2 in a redacted one.
	remove int
}

// find looks for copies among records of one time.
func (c *sliceCopies) find(ids []uint32) {
	isExported := func(id uint32) bool { return c.Origins[c.Origin.At(id)].Exported }
	if len(ids) < 2 || !slices.ContainsFunc(ids, isExported) {
		return
	}
	records := make([]placed, 0, len(ids))
	for _, id := range ids {
		if record, err := c.reader.ReadID(id); err == nil {
			records = append(records, newPlaced(id, record, &c.Origins[c.Origin.At(id)]))
		}
	}
	slices.SortStableFunc(records, func(a, b placed) int { return cmp.Or(cmp.Compare(a.offset, b.offset), a.remove-b.remove) })
	var kept []placed // of those at one offset
	for _, record := range records {
		if len(kept) > 0 && kept[0].offset != record.offset {
			kept = kept[:0]
		}
		if at := slices.IndexFunc(kept, record.isCopyOf); at >= 0 {
			c.originals[record.id] = kept[at].id
		} else {
			kept = append(kept, record)
		}
	}
}

func newPlaced(id uint32, r *model.Record, o *columns.Origin) placed {
	p := placed{id: id, file: o.SourceID, offset: r.Offset, path: strings.Clone(r.Source), raw: strings.Clone(r.Raw)}
	p.node, p.pod = strings.Clone(r.Node), strings.Clone(r.Pod)
	if o.Exported {
		p.remove = 1
	}
	if o.Exported && (strings.Contains(p.raw, standInPrefix) || strings.Contains(p.path, standInPrefix)) {
		p.remove = 2
	}
	return p
}

func (p placed) isCopyOf(original placed) bool {
	if p.remove == 0 {
		return false
	}
	if p.remove == 2 && p.file != original.file { // each export numbers its stand-ins anew
		return standsFor(p.raw, original.raw) && (p.node == "" || standsFor(p.node, original.node)) &&
			standsFor(standInPrefix+"folder-0/"+p.path, "/"+original.path)
	}
	// The path depends on how the bundle was named: as a folder, as its archive, or beside another.
	longer, shorter := "/"+p.path, "/"+original.path
	if len(longer) < len(shorter) {
		longer, shorter = shorter, longer
	}
	if p.raw != original.raw || !mayBeOne(p.node, original.node) || !mayBeOne(p.pod, original.pod) {
		return false
	}
	return strings.HasSuffix(longer, shorter) || p.node != "" && p.node == original.node && path.Base(longer) == path.Base(shorter)
}

// mayBeOne allows for a name, or a node's domain, that only the fuller of two copies of a bundle can tell.
func mayBeOne(a, b string) bool {
	return a == b || a == "" || b == "" || strings.HasPrefix(a, b+".") || strings.HasPrefix(b, a+".")
}

const standInPrefix = "redacted-"

var standIn = regexp.MustCompile(standInPrefix + `[a-z]+-[0-9]+`)

// standsFor reports whether redacted is text with stand-ins for some of its parts.
func standsFor(redacted, text string) bool {
	parts := standIn.Split(redacted, -1)
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}
