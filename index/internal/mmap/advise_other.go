//go:build !linux

package mmap

// Populate does nothing here.
func Populate([]byte) {}

// PreferHugePages does nothing here.
func PreferHugePages[T any]([]T) {}
