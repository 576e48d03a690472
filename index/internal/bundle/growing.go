package bundle

import (
	"bytes"
	"slices"

	"braid/index/internal/bundle/layout"
	"braid/model"
)

// A large log can take seconds to unpack or to come down a pipe, so its start is emitted meanwhile as a Growing source.
// That is a guess: only its whole text says what a file is, and it may turn out to be past a limit.

// announcer returns a function that emits what there is so far of a log, or nil for one that will be split.
func (r *reader) announcer(f *fileResult, head []byte) func(text []byte) {
	if bytes.Contains(head, []byte(dumpStart)) || hasSections(head) {
		return nil
	}
	return func(text []byte) {
		growing := &fileResult{entry: f.entry, Source: f.Source, pathInfo: f.pathInfo, growing: true}
		growing.Status, growing.Bytes = model.SourceRead, int64(len(text))
		growing.parts = []part{{Source: Source{Data: text, Growing: true}}}
		if f.pathInfo.Role == layout.PrefixedLog {
			growing.parts[0].Kind = PrefixedLines
		}
		r.order.putIfDue(r.turn, growing)
	}
}

// putIfDue passes on a result only if it need not wait. A later one will say all that it does.
func (s *sequencer) putIfDue(turn int, f *fileResult) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if turn == s.turn {
		s.deliver(f)
	}
}

// recordGrowing gives the source of a growing file, with the ID that the next source will have.
func (l *inventory) recordGrowing(f *fileResult) []*Source {
	l.growing = f
	source := f.parts[0].Source
	source.ID, source.File, source.Path = len(l.origins), len(l.files), f.Path
	return []*Source{&source}
}

// withGrowing adds a growing file, if there is one, to a copy of the lists.
func (lists inventoryLists) withGrowing(f *fileResult) inventoryLists {
	if f != nil {
		lists.files = append(slices.Clip(lists.files), f.Source)
		lists.origins = append(slices.Clip(lists.origins), &origin{entry: f.entry, pathInfo: f.pathInfo, kind: f.parts[0].Kind})
	}
	return lists
}
