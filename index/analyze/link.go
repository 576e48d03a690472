package analyze

import (
	"cmp"
	"maps"
	"slices"
)

// refs are other rules, named by id in a file and looked up once every file is read.
type refs[R rule] struct {
	ids   []string
	place place
	rules []R
}

func (f *refs[R]) resolve(among []R, kind string) error {
	for _, id := range f.ids {
		found, ok := byID(among, id)
		if !ok {
			return f.place.errorf("there is no %s with the id %q", kind, id)
		}
		f.rules = append(f.rules, found)
	}
	return nil
}

// link ties rules to the values and the other rules that they name.
func (r *Rules) link() error {
	var err error
	for _, s := range r.signals {
		err = cmp.Or(err, r.linkValues(&s.entry, s.same))
	}
	for _, n := range r.noise {
		err = cmp.Or(err, n.during.resolve(r.signals, "signal"))
	}
	for _, s := range r.steps {
		err = cmp.Or(err, s.during.resolve(r.signals, "signal"), r.linkValues(&s.entry, s.per, s.text))
	}
	for _, f := range r.findings {
		if f.firsthand {
			f.except = append(f.except, r.hearsay...)
		}
		err = cmp.Or(err,
			f.unless.resolve(r.signals, "signal"), f.demote.resolve(r.signals, "signal"),
			f.follows.resolve(r.findings, "finding"), f.coveredBy.resolve(r.findings, "finding"),
			r.linkValues(&f.entry, slices.Concat(f.per, f.group), f.title, f.aside, f.briefly))
	}
	return err
}

func (r *Rules) linkValues(e *entry, names []string, phrases ...*phrase) error {
	own := e.values
	e.values = maps.Clone(headerValues)
	maps.Copy(e.values, r.values)
	maps.Copy(e.values, own)
	check := func(at place, names []string) error {
		for _, name := range names {
			if e.values[name] == nil {
				return at.errorf("there is no value named %q: define it under values", name)
			}
		}
		return nil
	}
	err := check(e.place, names)
	for _, p := range phrases {
		if p != nil {
			err = cmp.Or(err, check(p.place, p.valueNames()))
		}
	}
	return err
}
