package health

import (
	"sync"
	"time"

	"braid/index/internal/objects/catalog"
)

// shared is what all judges have in common. Each function looks at many objects, once and only if it is needed.
type shared struct {
	catalog *catalog.Catalog
	clock   Clock

	successors  func() map[family]time.Time
	completions func() map[family]time.Time
	backends    func() map[backend]bool
	parts       func() map[part]bool
	offers      func() []offer

	unservedPods sync.Map // of func() []catalog.LabelledPod, by namespace
}

func newShared(c *catalog.Catalog, clock Clock) *shared {
	s := &shared{catalog: c, clock: clock}
	s.successors, s.completions = sync.OnceValue(s.findSuccessors), sync.OnceValue(s.findCompletions)
	s.backends, s.parts, s.offers = sync.OnceValue(s.findBackends), sync.OnceValue(s.findParts), sync.OnceValue(s.findOffers)
	return s
}
