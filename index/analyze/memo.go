package analyze

import (
	"slices"
	"sync"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/internal/lazy"
)

// memoSize covers a bundle and its baseline, and lets provisional snapshots go.
const memoSize = 2

// memo keeps what has been worked out for the latest indexes.
type memo struct {
	mu      sync.Mutex
	entries []*results
}

type results struct {
	ix        *index.Index
	noise     lazy.Value[*matching.Noise]
	diagnosis lazy.Value[*diagnosis]
	restarts  lazy.Value[map[int]int]
}

func (m *memo) of(ix *index.Index) *results {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.entries, func(r *results) bool { return r.ix == ix }); i >= 0 {
		return m.entries[i]
	}
	if len(m.entries) == memoSize {
		m.entries = slices.Delete(m.entries, 0, 1)
	}
	m.entries = append(m.entries, &results{ix: ix})
	return m.entries[len(m.entries)-1]
}
