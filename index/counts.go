package index

import (
	"time"

	"braid/index/internal/columns"
	"braid/model"
)

// Facet is something to group records by.
type Facet uint8

// The facets.
const (
	ByNothing   = Facet(columns.ByNothing) // one group, named ""
	ByNode      = Facet(columns.ByNode)
	ByComponent = Facet(columns.ByComponent) // "program"
	BySubsystem = Facet(columns.BySubsystem) // "program/subsystem", or "program" where there is none
	ByNamespace = Facet(columns.ByNamespace)
	ByContainer = Facet(columns.ByContainer)
	BySource    = Facet(columns.BySource)
	// ByPod counts what each Pod.Query selects, so a record that concerns two pods is in both groups.
	// They are named by Pod.FullName, which two can share.
	ByPod = Facet(columns.ByPod)
)

// Group is the records of a selection that share one value of a facet.
type Group struct {
	Name        string // "" where the value is unknown
	Pod         int    // for ByPod, the index into Pods; else -1
	Records     int
	Severities  [model.NumSeverities]int
	First, Last time.Time
}

// Groups counts s by a facet in one pass. Groups are sorted by name, and none is empty.
func (s *Selection) Groups(by Facet) []Group {
	return convert(s.set().Groups(columns.Facet(by)), func(g columns.Group) Group { return Group(g) })
}

// Bin counts the records of one stretch of time.
type Bin struct{ Records, Warnings, Errors int } // Errors includes fatals

// Histogram counts s in equal bins from first to last inclusive, for each node ("" for none).
func (s *Selection) Histogram(first, last time.Time, bins int) map[string][]Bin {
	histogram := map[string][]Bin{}
	for node, lane := range s.set().Histogram(first, last, bins) {
		histogram[node] = convert(lane, func(b columns.Bin) Bin { return Bin(b) })
	}
	return histogram
}

// convert takes a list across the face, whose types are declared here so that they stay as released.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = each(item)
	}
	return converted
}
