// Package incidents holds only a test, which scores the diagnosis on a set of invented incidents.
//
// Each incident in testdata/incidents is one description, which the templates in testdata/kinds
// render in three forms: as objects, as kubectl's text and as logs alone. The same description
// without its faults is the healthy twin. The causes are model-labelled.
//
//	go test ./index/analyze/internal/incidents -v                # the score, and each miss
//	go test ./index/analyze/internal/incidents -args -keep DIR   # and the bundles, to open in braid
package incidents
