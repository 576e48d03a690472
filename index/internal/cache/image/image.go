// Package image writes a Go value as bytes, and reads it back in the same build of the program.
//
// encoding/gob does not serve the cache. It would copy every number of the columns one at a time, copy the
// text that a value only points into, make two things of one that two pointers share, and silently drop
// unexported fields. Here, memory without pointers is written as it is and read in place, and what
// cannot be written is an error. The bytes are trusted: check their sum before they are read.
//
// A field with the tag `cache:"-"` is left out.
package image

import (
	"reflect"
	"unsafe"
)

// alignment suits any type.
const alignment = 8

// How a slice or pointer is written. A pointer to the n-th thing that was written before is firstBackReference+n.
const (
	isNil = iota
	isInline
	isOutside
	firstBackReference
)

// plan says how to walk the memory of a type.
type plan struct {
	reflect.Type
	kind   reflect.Kind
	size   int
	flat   bool // it holds no pointer
	key    *plan
	elem   *plan
	fields []field
}

type field struct {
	offset uintptr
	*plan
}

type plans map[reflect.Type]*plan

func (all plans) of(t reflect.Type) *plan {
	if p := all[t]; p != nil {
		return p
	}
	p := &plan{Type: t, kind: t.Kind(), size: int(t.Size())}
	all[t] = p
	switch p.kind {
	case reflect.Map:
		p.key, p.elem = all.of(t.Key()), all.of(t.Elem())
	case reflect.Pointer, reflect.Slice:
		p.elem = all.of(t.Elem())
	case reflect.Array:
		p.elem = all.of(t.Elem())
		p.flat = p.elem.flat
	case reflect.Struct:
		flat := true
		for f := range t.Fields() {
			if f.Tag.Get("cache") == "-" {
				flat = false
				continue
			}
			inner := all.of(f.Type)
			p.fields, flat = append(p.fields, field{f.Offset, inner}), flat && inner.flat
		}
		p.flat = flat
	default:
		p.flat = p.kind <= reflect.Complex128
	}
	return p
}

// slice is the memory of any slice.
type slice struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(at unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(at), size) }
