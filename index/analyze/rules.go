// Package analyze says what happened in an index: findings, patterns, pod stories and comparisons.
//
// What it knows of Kubernetes is data, in the rules folder. A finding is made in stages, each a package under internal:
//
//	rules → matching → interval →   incident →    evidence, wording
//	YAML    one pass   one trouble  one finding,  its query and
//	        for all    of one thing ranked        its title
//
// Every string in a result may come from a log, so make it safe before it reaches a terminal.
package analyze

import (
	"context"
	"embed"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

//go:embed rules/*.yaml
var builtIn embed.FS

// Rules say what is a finding, what is noise and what is a step in a pod's life.
// They are safe for concurrent use, and remember what they matched in an index, so load them once.
type Rules struct {
	set  *rules.Set
	memo memo
}

// LoadRules reads the built-in rules and then a team's files. An error names the file and the line.
func LoadRules(files ...string) (*Rules, error) {
	set, err := rules.Load(builtIn, files...)
	if err != nil {
		return nil, err
	}
	return &Rules{set: set}, nil
}

// Noise selects the records that are known to be harmless. It fits index.Options.Noise.
func (r *Rules) Noise(ctx context.Context, ix *index.Index) (*index.Selection, error) {
	noise, err := r.noise(ctx, ix)
	if err != nil {
		return nil, err
	}
	return noise.Selection, nil
}

func (r *Rules) noise(ctx context.Context, ix *index.Index) (*matching.Noise, error) {
	return r.memo.of(ix).noise.Get(ctx, func() (*matching.Noise, error) { return matching.FindNoise(matching.NewSession(ctx, ix), r.set) })
}

// find scans for the finding rules. That finds the noise too, which is kept for is:noise.
func (r *Rules) find(s *matching.Session) (*matching.Found, error) {
	known := r.memo.of(s.Index)
	found, err := known.found.Get(s.Ctx, func() (*matching.Found, error) { return matching.Find(s, r.set) })
	if err != nil {
		return nil, err
	}
	_, err = known.noise.Get(s.Ctx, func() (*matching.Noise, error) { return found.Noise, nil })
	return found, err
}
