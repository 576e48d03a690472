package format

import (
	"cmp"
	"slices"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/wrapper"
)

// isNewestFirst reports whether data starts like the output of journalctl -r, or like most platforms' exports.
// There the lines of a record stand in reverse too, its header last.
func isNewestFirst(data []byte, dialect Dialect) bool {
	const sampled = 200
	leastSteps := 3
	if dialect.Envelope.IsExport() {
		leastSteps = 1
	}
	var previous trail
	var previousGrouping payload.Grouping
	var back, forward, headerLast, headerFirst int
	for l := range firstLines(data, dialect, sampled) {
		if forward > leastSteps+back/4 {
			break
		}
		if l.Kind != wrapper.Journal && l.Kind != wrapper.JournalJSON && !l.enclosed {
			if l.Kind != wrapper.None || l.hasHeader() {
				return false
			}
			continue
		}
		switch step := l.Outer.Nanos - previous.outer.Nanos; {
		case previous.kind == wrapper.None:
		case step < 0:
			back++
		case step > 0:
			forward++
		case previousGrouping == payload.Undeclared && l.Grouping == payload.WithBursts:
			headerLast++
		case previousGrouping == payload.WithBursts && !l.hasHeader():
			headerFirst++
		}
		previous.note(l, 0)
		previousGrouping = l.Grouping
	}
	return back >= leastSteps && forward <= back/4 && headerLast >= headerFirst
}

// addBackwards adds the journal's entries from the last to the first, each with its unwrapped lines after it.
func (p *Parser) addBackwards(f *framer, dialect Dialect) {
	var frames []frame
	for fr := (frame{}); f.next(&fr); {
		frames = append(frames, fr)
	}
	end := len(frames)
	for start := end - 1; start >= 0; start-- {
		if p.line.unwrap(f.data[frames[start].start:frames[start].end], dialect, frames[start].odd); p.line.Kind == wrapper.None && start > 0 {
			continue
		}
		frames[start].follows = false
		for i, fr := range frames[start:end] {
			p.line.read(f.data[fr.start:fr.end], dialect, fr.odd)
			p.add(&fr, len(frames)-end+i)
		}
		end = start
	}
	slices.SortFunc(p.Entries, func(a, b Entry) int { return cmp.Compare(a.Start, b.Start) })
}
