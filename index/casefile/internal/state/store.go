package state

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"braid/index/internal/filelock"
)

// lockPatience is how long to wait for another explorer, which holds the lock only while it writes.
const lockPatience = 2 * time.Second

// Store is the place of one bundle's state. Any number of processes may share it.
type Store struct{ base string }

// Open finds the store of the bundle with that fingerprint, in the user's state folder.
// It refuses a folder that lies inside one of the bundle's paths.
func Open(fingerprint string, bundlePaths []string) (Store, error) {
	root := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(root) {
		home, err := os.UserHomeDir()
		if err != nil {
			return Store{}, fmt.Errorf("there is no state folder: %w", err)
		}
		root = filepath.Join(home, ".local", "state")
	}
	dir := filepath.Join(root, "braid")
	for _, path := range bundlePaths {
		if isInside(dir, path) {
			return Store{}, fmt.Errorf("the state folder %s is inside the bundle; set XDG_STATE_HOME", dir)
		}
	}
	return Store{filepath.Join(dir, fingerprint)}, nil
}

func isInside(dir, path string) bool {
	outer, err := os.Stat(path)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, outer) {
			return true
		}
	}
	return false
}

// Load reads the state. The warnings name the files that are damaged or from a newer braid.
func (s Store) Load() (st State, warnings []string, err error) {
	st, _, warnings, err = s.read()
	return st, warnings, err
}

// Path is the file that holds the state.
func (s Store) Path() string {
	_, path, _, _ := s.read()
	return path
}

// Others yields the other stores in the folder that can be understood, each with its state, the last changed first.
func (s Store) Others() iter.Seq2[Store, State] {
	return func(yield func(Store, State) bool) {
		own, dir := s.Path(), filepath.Dir(s.base)
		entries, _ := os.ReadDir(dir) // without a folder there are none
		var files []fs.FileInfo
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(info.Name()) == ".json" {
				files = append(files, info)
			}
		}
		slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
		for _, file := range files {
			path := filepath.Join(dir, file.Name())
			other := Store{strings.TrimSuffix(path, ".json")}
			if st, readFrom, _, err := other.read(); err == nil && readFrom == path && path != own && !yield(other, st) {
				return
			}
		}
	}
}

// read finds the first of BASE.json, BASE.1.json, ... that is sound or does not exist.
// So a file that cannot be understood is never replaced, and new notes are still kept.
func (s Store) read() (st State, path string, warnings []string, err error) {
	for n := 0; ; n++ {
		if path = s.base + ".json"; n > 0 {
			path = fmt.Sprintf("%s.%d.json", s.base, n)
		}
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			return State{}, path, warnings, nil
		} else if err != nil {
			return State{}, path, warnings, err
		}
		var st State
		switch err := json.Unmarshal(data, &st); {
		case st.Version > version:
			warnings = append(warnings, "saved notes from a newer braid were not read, and are kept in "+path)
		case err != nil || st.Version < 1:
			warnings = append(warnings, "damaged saved notes were not read, and are kept in "+path)
		default:
			return st, path, warnings, nil
		}
	}
}

// Update applies edit to the state as it is on disk now, under a lock, and returns the result.
func (s Store) Update(edit func(*State)) (State, error) {
	if err := os.MkdirAll(filepath.Dir(s.base), 0o700); err != nil {
		return State{}, err
	}
	lock, err := s.lock()
	if err != nil {
		return State{}, err
	}
	defer lock.Close()
	st, path, _, err := s.read()
	if err != nil {
		return State{}, err
	}
	edit(&st)
	st.Version = version
	data, err := json.MarshalIndent(st, "", "  ")
	if err != nil {
		return State{}, err
	}
	return st, replace(path, append(data, '\n'))
}

func (s Store) lock() (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(s.base), "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := filelock.Lock(context.Background(), file, lockPatience); err != nil {
		file.Close()
		return nil, fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	return file, nil
}

// replace writes a file whole or not at all. The lock makes one temporary name enough.
func replace(path string, data []byte) error {
	temp, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
