package format

import (
	"cmp"
	"slices"
)

// isNewestFirst reports whether data starts like the output of journalctl -r. There the lines of a
// record stand in reverse too, its header last.
func isNewestFirst(data []byte) bool {
	const sampled, leastSteps = 200, 3
	var l line
	var previous trail
	var previousForm form
	var back, forward, headerLast, headerFirst int
	f := newFramer(data, Position{}, len(data), Dialect{})
	for n := range sampled {
		var fr frame
		if !f.next(&fr) || forward > leastSteps+back/4 {
			break
		}
		if l.read(data[fr.start:fr.end], Dialect{}, true); l.kind != journalWrapper && l.kind != journalJSONWrapper {
			if l.kind != noWrapper || l.form != undeclared {
				return false
			}
			continue
		}
		switch step := l.outer.Nanos - previous.outer.Nanos; {
		case previous.kind == noWrapper:
		case step < 0:
			back++
		case step > 0:
			forward++
		case previousForm == undeclared && l.form == klogForm:
			headerLast++
		case previousForm == klogForm && l.form == undeclared:
			headerFirst++
		}
		previous.note(&l, n)
		previousForm = l.form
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
		if p.line.unwrap(f.data[frames[start].start:frames[start].end], dialect, frames[start].odd); p.line.kind == noWrapper && start > 0 {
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
