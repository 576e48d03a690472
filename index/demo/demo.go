// Package demo generates a three-master must-gather with an incident to find.
package demo

import (
	"context"
	"errors"
	"time"

	"braid/model"
)

// Options are the choices of Write. The zero value is the bundle that the manual walks through.
type Options struct {
	Size    int64  // about this many bytes; 0 is the smallest bundle, a few MB
	Seed    uint64 // the same options give the same bytes
	Healthy bool   // leave out all trouble, but keep the harmless errors
}

// Summary is what is true of a generated bundle. A record that was collected twice counts once.
type Summary struct {
	Files       int
	Bytes       int64
	Records     int
	Severities  [model.NumSeverities]int
	Nodes       map[string]int // records by full node name
	First, Last time.Time
}

// Write generates a bundle in dir, which must be empty or not exist.
func Write(ctx context.Context, dir string, opts Options) (Summary, error) {
	return Summary{}, errors.New("the demo generator is not built yet")
}
