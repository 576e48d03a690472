// Package analyze says what happened in an index: findings, patterns, pod stories and comparisons.
//
// What it knows of Kubernetes is data, in the rules folder. A finding is made in stages, each a package under internal:
//
//	rules → matching → interval →    incident → cause →        evidence, wording
//	YAML    one pass   one trouble   merged,    why, and what  the query and
//	        for all    of one thing  ranked     explains it    the title
//
// Every string in a result may come from a log, so make it safe before it reaches a terminal.
package analyze

import (
	"context"
	"embed"
	"sync"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

//go:embed rules/*.yaml
var builtIn embed.FS

// Rules say what is a finding, what is noise and what is a step in a pod's life.
// They are safe for concurrent use, and remember what they matched in an index, so load them once.
type Rules struct {
	set     func() *rules.Set
	formats []index.Format // known without reading the built-in rules, which have none
	memo    memo
}

// LoadRules reads the built-in rules and then a team's files. An error names the file and the line.
func LoadRules(files ...string) (*Rules, error) {
	if len(files) == 0 {
		return &Rules{set: sync.OnceValue(mustLoadBuiltIn)}, nil // most commands never ask
	}
	set, err := rules.Load(builtIn, files...)
	if err != nil {
		return nil, err
	}
	r := &Rules{set: func() *rules.Set { return set }}
	for _, f := range set.Formats {
		r.formats = append(r.formats, index.Format(f))
	}
	return r, nil
}

func mustLoadBuiltIn() *rules.Set {
	set, err := rules.Load(builtIn)
	if err != nil {
		panic(err) // the tests load them
	}
	return set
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
	return r.memo.of(ix).noise.Get(ctx, func() (*matching.Noise, error) { return matching.FindNoise(matching.NewSession(ctx, ix), r.set()) })
}
