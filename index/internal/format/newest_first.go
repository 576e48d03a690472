package format

import (
	"cmp"
	"slices"

	"braid/index/internal/format/payload"
	"braid/index/internal/format/wrapper"
)

// isNewestFirst reports whether data starts like the output of journalctl -r. There the lines of a
// record stand in reverse too, its header last.
func isNewestFirst(data []byte) bool {
	const sampled, leastSteps = 200, 3
	var l line
	var previous trail
	var previousGrouping payload.Grouping
	var back, forward, headerLast, headerFirst int
	f := newFramer(data, Position{}, len(data), Dialect{})
	for n := range sampled {
		var fr frame
		if !f.next(&fr) || forward > leastSteps+back/4 {
			break
		}
		if l.read(data[fr.start:fr.end], Dialect{}, true); l.Kind != wrapper.Journal && l.Kind != wrapper.JournalJSON {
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
		previous.note(&l, n)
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
