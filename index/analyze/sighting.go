package analyze

import (
	"slices"
	"time"
)

// sighting is a hit with its header and the values that a rule tells hits apart by.
type sighting struct {
	hit
	time       time.Time
	began      time.Time // before time, for an event that stands for many
	pod        int
	per, group string // keys
	weight     int    // how many times it happened: an event carries its count
	isEvent    bool
	exception  *condition // what turned it away
}

// sight calls look for each hit, on every core, and keeps the sightings that it approves.
func (s *session) sight(hits []hit, look func(*cursor, *sighting) bool) ([]sighting, error) {
	const hitsPerTask = rowsPerTask / 8
	parts := make([][]sighting, (len(hits)+hitsPerTask-1)/hitsPerTask)
	err := s.inParallel(len(parts), func(at *cursor, part int) {
		var seen sighting
		for _, h := range hits[part*hitsPerTask : min(len(hits), (part+1)*hitsPerTask)] {
			header := s.ix.Header(h.row)
			seen = sighting{hit: h, time: header.Time, began: header.Time, pod: header.Pod, weight: 1, isEvent: header.Component == eventsComponent}
			if look(at.moveTo(h.row), &seen) {
				parts[part] = append(parts[part], seen)
			}
		}
	})
	return slices.Concat(parts...), err
}

const eventsComponent = "events"
