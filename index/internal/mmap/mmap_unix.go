//go:build unix

// Package mmap maps files read-only, and survives their shrinking.
package mmap

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// usualLimit is Linux's default vm.max_map_count. It also serves where the system states none.
const usualLimit = 65530

// Map maps length bytes of f from offset, a multiple of the page size. The mapping outlives f.
// It may reach past the end of the file, and then shows what is appended.
func Map(f *os.File, offset, length int64) ([]byte, error) {
	return unix.Mmap(int(f.Fd()), offset, int(length), unix.PROT_READ, unix.MAP_SHARED)
}

// Unmap ends a mapping, given as Map returned it.
func Unmap(data []byte) error { return unix.Munmap(data) }

// Limit is how many mappings a process may have, its heap's included.
func Limit() int {
	text, _ := os.ReadFile("/proc/sys/vm/max_map_count") // no text gives the usual limit
	if n, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
		return n
	}
	return usualLimit
}
