package rules

import (
	"cmp"
	"maps"
	"slices"
)

// Refs are other rules, named by id in a file and looked up once every file is read.
type Refs[R rule] struct {
	ids      []string
	position position
	Rules    []R
}

func (f *Refs[R]) resolve(among []R, kind string) error {
	for _, id := range f.ids {
		found, ok := byID(among, id)
		if !ok {
			return f.position.errorf("there is no %s with the id %q", kind, id)
		}
		f.Rules = append(f.Rules, found)
	}
	return nil
}

// link ties rules to the values and the other rules that they name.
func (r *Set) link() error {
	var err error
	for _, s := range r.Signals {
		err = cmp.Or(err, r.linkValues(&s.Entry, s.Same))
	}
	for _, n := range r.Noise {
		err = cmp.Or(err, n.During.resolve(r.Signals, "signal"))
	}
	for _, p := range r.Providers {
		err = cmp.Or(err, p.Explains.resolve(r.Findings, "finding"))
	}
	for _, s := range r.Steps {
		err = cmp.Or(err, s.During.resolve(r.Signals, "signal"), r.linkValues(&s.Entry, s.Per, s.Text))
	}
	for _, f := range r.Findings {
		if f.Firsthand {
			f.Except = append(f.Except, r.Hearsay...)
		}
		err = cmp.Or(err,
			f.Unless.resolve(r.Signals, "signal"), f.Demote.resolve(r.Signals, "signal"),
			f.Follows.resolve(r.Findings, "finding"), f.CoveredBy.resolve(r.Findings, "finding"),
			r.linkValues(&f.Entry, slices.Concat(f.Per, f.Group), f.Title, f.Aside, f.Briefly, f.Once))
	}
	for _, f := range r.Findings {
		err = cmp.Or(err, f.Explains.resolve(r.Findings, "finding"))
		for _, symptom := range f.Explains.Rules {
			symptom.Follows.Rules = append(symptom.Follows.Rules, f)
		}
	}
	return err
}

func (r *Set) linkValues(e *Entry, names []string, phrases ...*Phrase) error {
	own := e.Values
	e.Values = maps.Clone(indexValues)
	maps.Copy(e.Values, r.Values)
	maps.Copy(e.Values, own)
	check := func(at position, names []string) error {
		for _, name := range names {
			if e.Values[name] == nil {
				return at.errorf("there is no value named %q: define it under values", name)
			}
		}
		return nil
	}
	err := check(e.position, names)
	for _, p := range phrases {
		if p != nil {
			err = cmp.Or(err, check(p.position, p.valueNames()))
		}
	}
	return err
}
