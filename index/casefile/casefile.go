// Package casefile keeps the user's work on a bundle between runs: marks, notes, typed queries and the last view.
//
// It is stored in the user's state folder, never in the bundle, and any number of processes may share it.
package casefile

import (
	"errors"

	"braid/index"
	"braid/index/casefile/internal/state"
)

// Case is the work on one bundle. The zero value is empty and takes changes, which wait in memory
// until Load and Save: a bundle has no identity while it is being read.
type Case struct {
	state   state.State
	store   *state.Store
	unsaved []func(*state.State)
	// unsavedWork is whether unsaved holds more than history and the last view.
	unsavedWork bool
}

// Load reads what is stored for the bundle, and applies the waiting changes to it. It refuses a state
// folder inside one of bundlePaths. The warnings name stored files that could not be understood.
func (c *Case) Load(ix *index.Index, bundlePaths []string) (warnings []string, err error) {
	store, err := state.Open(ix.Fingerprint(), bundlePaths)
	if err != nil {
		return nil, err
	}
	saved, warnings, err := store.Load()
	if err != nil {
		return warnings, err
	}
	c.state, c.store = saved, &store
	for _, edit := range c.unsaved {
		edit(&c.state)
	}
	return warnings, nil
}

// Save merges the waiting changes with what is stored now. Before Load it does nothing.
func (c *Case) Save() error {
	if c.store == nil || len(c.unsaved) == 0 {
		return nil
	}
	merged, err := c.store.Update(func(st *state.State) {
		for _, edit := range c.unsaved {
			edit(st)
		}
	})
	if err == nil {
		c.state, c.unsaved, c.unsavedWork = merged, nil, false
	}
	return err
}

// Close saves for the last time. It fails only if marks or notes are lost.
func (c *Case) Close() error {
	err := c.Save()
	if !c.unsavedWork {
		return nil
	}
	if err == nil {
		err = errors.New("there is no usable state folder")
	}
	return err
}

func (c *Case) edit(edit func(*state.State)) {
	edit(&c.state)
	c.unsaved = append(c.unsaved, edit)
}

func (c *Case) editWork(edit func(*state.State)) {
	c.edit(edit)
	c.unsavedWork = true
}
