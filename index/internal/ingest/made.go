package ingest

import (
	"bytes"
	"sort"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/objects"
	"braid/index/internal/objects/cluster"
	"braid/model"
)

// AddMade adds the sources whose records were made from objects. Run must have returned.
func (l *Loader) AddMade(sources []*bundle.Source) error {
	w := newWorker(l)
	for _, s := range sources {
		l.parsed.Sources = append(l.parsed.Sources, Source{Source: s})
		w.begin(s, format.Span{End: len(s.Data)})
		for _, place := range s.Places {
			w.addMade(s, place)
		}
		err := l.commit(w)
		if err != nil {
			return err
		}
	}
	return nil
}

// addMade adds one row for each place, whatever its text.
func (w *worker) addMade(s *bundle.Source, place cluster.Place) {
	span, text := format.Span(place.Span), s.Data[place.Start:place.End]
	if s.Kind == bundle.Events {
		e, _ := objects.DecodeEvent(text)
		e.Line = place.Line - 1
		w.addEvent(s, &e, span, stampOf(e.Time, place.Inferred))
		return
	}
	state := objects.Parse(text)
	of := state.Map()
	severity, _ := model.ParseSeverity(of["level"]) // written by Severity.String
	origin := w.loader.origins.intern(Origin{
		SourceID: s.ID, Kind: model.KindState, Component: format.StateComponent, Subsystem: of["kind"],
		Node: of["node"], Namespace: of["namespace"], Container: of["container"],
	})
	record := uint32(len(w.rows))
	w.scanner.AboutOnly(of["namespace"], of["pod"], of["uid"], []byte(of["message"]))
	pod, _ := w.scanner.Finish(record)
	w.piece.Indirect = append(w.piece.Indirect, record)
	w.add(span, place.Line-1, stampOf(state.Time("time"), place.Inferred), severity, origin, pod)
}

// uncovered gives a log's data up to where lines that were read as objects next begin or end, and whether offset is among those.
func uncovered(s *bundle.Source, offset int) (data []byte, covered bool) {
	n := sort.Search(len(s.Covered), func(n int) bool { return s.Covered[n].End > offset })
	switch {
	case n == len(s.Covered):
		return s.Data, false
	case s.Covered[n].Start > offset:
		return s.Data[:s.Covered[n].Start], false
	}
	return s.Data[:s.Covered[n].End], true
}

// passOver makes a piece without records, up to end.
func (l *Loader) passOver(w *worker, j job, end int) {
	s := j.source
	if end < len(s.Data) {
		l.jobs.put(job{s, format.Position{Offset: end}, j.dialect})
	}
	w.begin(s, format.Span{Start: j.from.Offset, End: end})
	w.piece.Newlines = bytes.Count(s.Data[j.from.Offset:end], []byte("\n"))
}
