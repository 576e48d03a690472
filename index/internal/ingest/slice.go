package ingest

import (
	"slices"
	"strings"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
	"braid/index/internal/objects"
)

// SliceFacts is what the exported records of a piece say beside their own fields.
type SliceFacts struct {
	Records  int
	Declared []int // for each slice that starts in the piece, how many records were written to it
	CutOff   bool  // some record does not end
	Summary  string
	Marks    []SliceMark
	Mirrors  []objects.Pod // a static pod under each of its other UIDs
}

// SliceMark is a record that was exported with a mark.
type SliceMark struct {
	Record uint32
	Note   string
}

func (w *worker) addExported(s *bundle.Source, e *format.Entry) {
	r := &w.record
	w.decoder.DecodeExported(s.Data[e.Start:e.End], r)
	w.noteSliceKeys(&w.decoder.SliceKeys)
	w.scanner.AboutOnly(r.Namespace, r.Pod, r.PodUID, []byte(r.Raw))
	pod, _ := w.scanner.Finish(uint32(len(w.rows)))
	origin := w.loader.origins.intern(Origin{
		SourceID: s.ID, OffsetHigh: uint32(e.Start >> 32), Kind: r.Kind, Exported: true, Path: r.Source,
		Node: r.Node, Component: r.Component, Subsystem: r.Subsystem,
		Namespace: r.Namespace, Container: r.Container,
	})
	w.add(e.Span, int(e.Line), e.Stamp, r.Severity, origin, pod)
}

func (w *worker) noteSliceKeys(keys *format.SliceKeys) {
	facts, r := &w.piece.Slice, &w.record
	facts.Records++
	facts.CutOff = facts.CutOff || !keys.Whole
	if keys.Records > 0 {
		facts.Declared = append(facts.Declared, keys.Records)
	}
	if keys.Summary != "" {
		facts.Summary = strings.Clone(keys.Summary)
	}
	if keys.Marked {
		facts.Marks = append(facts.Marks, SliceMark{uint32(len(w.rows)), strings.Clone(keys.Note)})
	}
	for _, alias := range keys.PodAliases {
		if !slices.ContainsFunc(facts.Mirrors, func(pod objects.Pod) bool { return pod.UID == alias }) {
			facts.Mirrors = append(facts.Mirrors, objects.Pod{
				Namespace: strings.Clone(r.Namespace), Name: strings.Clone(r.Pod), UID: strings.Clone(alias), ConfigHash: strings.Clone(r.PodUID),
			})
		}
	}
}
