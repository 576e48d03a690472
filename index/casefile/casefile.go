// Package casefile keeps the user's work on a bundle between runs: marks, notes, a summary, choices on
// findings, typed queries and the last view.
//
// The work is stored in the user's state folder, in a file for each exact set of logs, and any number of
// processes may share it. A case also draws on the files of other sets, so that work follows its records
// after --exclude, into a fuller copy of the bundle or into a slice. Each piece of work stays in the file
// that it was first written to, and is changed there.
package casefile

import (
	"cmp"
	"errors"

	"braid/index"
	"braid/index/casefile/internal/state"
	"braid/index/export"
)

// Case is the work on one bundle. The zero value is empty and takes changes, which wait in memory
// until Load and Save: a bundle has no identity while it is being read.
type Case struct {
	own    file
	others []*file // those with marks on records of this bundle, or that are of it; the newest first
	ix     *index.Index
}

// file is one stored state, with the changes that are not on disk yet.
type file struct {
	state.State
	store   *state.Store
	unsaved []func(*state.State)
	// unsavedWork is whether unsaved holds more than history and the last view.
	unsavedWork bool
	// sameBundle is whether the file is of this bundle, more or less complete, so that its summary and choices hold here.
	sameBundle bool
}

// Load reads what is stored for the bundle, and applies the waiting changes to it. It refuses a state
// folder inside one of bundlePaths. The warnings name stored files that could not be understood.
// Even where it fails, the case has the work that came in slices.
func (c *Case) Load(ix *index.Index, bundlePaths []string) (warnings []string, err error) {
	c.ix = ix
	store, err := state.Open(ix.Fingerprint(), bundlePaths)
	if err != nil {
		return nil, err
	}
	saved, warnings, err := store.Load()
	if err != nil {
		return warnings, err
	}
	c.own.State, c.own.store = saved, &store
	c.findOthers(store)
	for _, edit := range c.own.unsaved {
		edit(&c.own.State)
	}
	return append(warnings, c.describeOldMarks()...), nil
}

// Save merges the waiting changes with what is stored now. Before Load it does nothing.
func (c *Case) Save() (err error) {
	for _, f := range c.files() {
		err = errors.Join(err, f.save())
	}
	return err
}

// Close saves for the last time. It fails only if work is lost.
func (c *Case) Close() error {
	err := c.Save()
	for _, f := range c.files() {
		if f.unsavedWork {
			return cmp.Or(err, errors.New("there is no usable state folder"))
		}
	}
	return nil
}

// AddTo gives an export of ix the marks, the summary and the choices on findings, as they are now.
func (c *Case) AddTo(opts *export.Options, ix *index.Index) {
	opts.Marks, opts.Summary, opts.Choices = c.Marks(ix), c.Summary(), c.Choices()
}

func (c *Case) files() []*file { return append([]*file{&c.own}, c.others...) }

func (f *file) save() error {
	if f.store == nil || len(f.unsaved) == 0 {
		return nil
	}
	merged, err := f.store.Update(func(st *state.State) {
		for _, edit := range f.unsaved {
			edit(st)
		}
	})
	if err == nil {
		f.State, f.unsaved, f.unsavedWork = merged, nil, false
	}
	return err
}

func (f *file) edit(edit func(*state.State)) {
	edit(&f.State)
	f.unsaved = append(f.unsaved, edit)
}

func (f *file) editWork(edit func(*state.State)) {
	f.edit(edit)
	f.unsavedWork = true
}
