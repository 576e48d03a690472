package analyze

import (
	"braid/index"
	"braid/index/analyze/internal/cause"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/interval"
	"braid/index/analyze/internal/matching"
)

// diagnosis is the ranked incidents of a whole index. It never changes.
type diagnosis struct {
	found      *matching.Found
	incidents  []*incident.Incident
	hasObjects bool
}

// diagnose runs the finding rules, once for each index. That finds the noise too, which is kept for is:noise.
func (r *Rules) diagnose(s *matching.Session) (*diagnosis, error) {
	known := r.memo.of(s.Index)
	return known.diagnosis.Get(s.Ctx, func() (*diagnosis, error) {
		found, err := matching.Find(s, r.set())
		if err != nil {
			return nil, err
		}
		if _, err = known.noise.Get(s.Ctx, func() (*matching.Noise, error) { return found.Noise, nil }); err != nil {
			return nil, err
		}
		intervals, err := interval.Find(s, found)
		if err != nil {
			return nil, err
		}
		found.Signals, found.Ends = nil, nil // they can be many, and have done their work
		d := &diagnosis{found, incident.Gather(s.NewCursor(), r.set(), intervals), s.HasJudgedObjects()}
		if err := cause.Explain(s, r.set(), d.incidents); err != nil {
			return nil, err
		}
		incident.Rank(d.incidents, d.hasObjects)
		return d, nil
	})
}

// within returns the incidents as far as sel has their records. A symptom whose cause is left out goes under the next cause up, or stands alone.
func (d *diagnosis) within(sel *index.Selection) (incidents []*incident.Incident) {
	if sel.Len() == sel.Index().Len() {
		return d.incidents
	}
	parts := map[*incident.Incident]*incident.Incident{}
	for _, whole := range d.incidents { // causes come first
		part := whole.Within(sel.Index(), sel)
		if part == nil {
			parts[whole] = parts[whole.CausedBy]
			continue
		}
		part.CausedBy = parts[whole.CausedBy]
		parts[whole], incidents = part, append(incidents, part)
	}
	incident.Sort(incidents)
	return incidents
}
