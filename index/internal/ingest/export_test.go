package ingest

import (
	"braid/index/internal/bundle"
	"braid/index/internal/format"
)

// AddFrom adds a source, of which only what follows offset is parsed.
func (l *Loader) AddFrom(s *bundle.Source, offset int) {
	l.parsed.Sources = append(l.parsed.Sources, Source{Source: s})
	l.jobs.put(job{source: s, from: format.Position{Offset: offset}})
}
