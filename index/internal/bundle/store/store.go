// Package store keeps text out of the heap: in mappings of the files that hold it, or else of an unlinked spool file.
package store

import (
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"braid/index/internal/mmap"
)

// mappedFiles counts for the whole process, as the system's limit does.
var mappedFiles atomic.Int64

// Store owns mappings. It is safe for concurrent use.
type Store struct {
	SpoolDir     string // "" is the user's cache folder
	FileMappings int64  // how many files may be mapped; later ones are copied to a spool
	Map          func(f *os.File, offset, length int64) ([]byte, error)

	mu       sync.Mutex
	mappings []Mapping
	files    int64
}

// Mapping is a mapped stretch of a file.
type Mapping struct {
	Data []byte
	Path string // of a file that is mapped whole; "" for a spool
}

// Mappings lists all that has been mapped.
func (s *Store) Mappings() []Mapping {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.mappings)
}

// New gives a store that leaves half of the process's mappings to the heap and the spools.
func New(spoolDir string) *Store {
	return &Store{SpoolDir: spoolDir, FileMappings: int64(mmap.Limit() / 2), Map: mmap.Map}
}

// MapFile maps all of a file that is not empty, or gives nil if it cannot.
func (s *Store) MapFile(f *os.File, size int64) []byte {
	var data []byte
	if mappedFiles.Add(1) <= s.FileMappings {
		data = s.mapRange(f, f.Name(), 0, size)
	}
	if data == nil {
		mappedFiles.Add(-1)
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files++
	return data
}

func (s *Store) mapRange(f *os.File, path string, offset, length int64) []byte {
	data, err := s.Map(f, offset, length)
	if err != nil {
		return nil // every caller has a slower way
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mappings = append(s.mappings, Mapping{data, path})
	return data
}

// Close ends every mapping, and so frees the spools' disk space.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for _, m := range s.mappings {
		err = errors.Join(err, mmap.Unmap(m.Data))
	}
	mappedFiles.Add(-s.files)
	s.mappings, s.files = nil, 0
	return err
}
