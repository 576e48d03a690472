package ingest

import (
	"cmp"
	"context"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
)

// A Growing source is parsed as far as a cut can be proved, and the rest waits for more text. Mostly the
// whole file then takes its place. Where the file turns out to be something else, or to be read in another
// dialect, what was parsed is wrong: the loader stops, and parses every source again once the walk has ended.

// growth is the loader's part in that. Its mutex guards it.
type growth struct {
	whole   []*bundle.Source // every source that was not growing, for a second run
	waiting *job             // the rest of the growing source
	needed  int              // the length of data at which that is worth trying again
	misled  bool
}

// continues reports whether a source is a growing one with more of its text.
func continues(s, growing *bundle.Source) bool {
	return s.File == growing.File && s.Kind == growing.Kind && s.Offset == 0 && s.Covered == nil && len(s.Data) >= len(growing.Data)
}

func (l *Loader) addSource(s *bundle.Source) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !s.Growing {
		l.growth.whole = append(l.growth.whole, s)
	}
	switch {
	case l.growth.misled:
	case s.ID == len(l.parsed.Sources):
		l.parsed.Sources = append(l.parsed.Sources, Source{Source: s})
		l.progress.FoundBytes += int64(len(s.Data))
		l.jobs.put(job{source: s})
	case continues(s, l.parsed.Sources[s.ID].Source):
		l.progress.FoundBytes += int64(len(s.Data) - len(l.parsed.Sources[s.ID].Data))
		l.parsed.Sources[s.ID].Source = s
		l.resume(s)
	default:
		l.growth.misled = true
	}
}

// resume queues the waiting job, if its source has grown enough.
func (l *Loader) resume(s *bundle.Source) {
	if g := &l.growth; g.waiting != nil && (!s.Growing || len(s.Data) >= g.needed) {
		l.jobs.put(*g.waiting)
		g.waiting = nil
	}
}

// parseGrowing is parse for a source that was growing when the job was made.
func (l *Loader) parseGrowing(w *worker, j job) {
	l.mu.Lock()
	j.source = l.parsed.Sources[j.source.ID].Source
	l.mu.Unlock()
	s, size := j.source, cmp.Or(l.opts.PieceSize, defaultPieceSize)
	if !s.Growing {
		if j.from.Offset > 0 && l.readProfile(s).Dialect != j.dialect {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.growth.misled = true
			return
		}
		l.parse(w, j)
		return
	}
	if j.from.Offset == 0 {
		j.dialect, size = l.readProfile(s).Dialect, min(size, len(s.Data)/2) // the screen waits for the first piece
	}
	to, proved := format.CutGrowing(s.Data, j.from, size, j.dialect)
	if proved {
		l.parseUpTo(w, j, to)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// Doubling keeps text in which no cut can be found from costing quadratic time.
	l.growth.waiting, l.growth.needed = &j, j.from.Offset+max(size, 2*(len(s.Data)-j.from.Offset))
	l.resume(l.parsed.Sources[s.ID].Source)
}

// wasMisled is for when the walk has ended. A source that is still growing then was refused.
func (l *Loader) wasMisled() bool {
	sources := l.parsed.Sources
	return l.growth.misled || len(sources) > 0 && sources[len(sources)-1].Growing
}

// restart forgets all that was parsed, and returns a walk that gives the whole sources again.
func (l *Loader) restart() Walk {
	whole := l.growth.whole
	*l = *NewLoader(l.opts)
	return func(_ context.Context, emit func(*bundle.Source)) error {
		for _, s := range whole {
			emit(s)
		}
		return nil
	}
}
