package image

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unsafe"
)

// Write writes a value and all that it points to. outside is offered each []byte. It gives a number
// for one that the caller keeps some other way, and Read then asks for the bytes by that number.
func Write[T any](to io.Writer, value *T, outside func([]byte) (number int, ok bool)) error {
	w := writer{out: bufio.NewWriterSize(to, 256<<10), outside: outside, seen: map[pointer]int{}}
	w.value(plans{}.of(reflect.TypeFor[*T]()), unsafe.Pointer(&value))
	return cmp.Or(w.err, w.out.Flush())
}

type writer struct {
	out     *bufio.Writer // it keeps its first error for Flush
	written int
	outside func([]byte) (int, bool)
	seen    map[pointer]int
	err     error
}

// pointer has a type because a struct and its first field have one address.
type pointer struct {
	*plan
	to unsafe.Pointer
}

func (w *writer) bytes(b []byte) {
	w.out.Write(b)
	w.written += len(b)
}

func (w *writer) number(n int) { w.bytes(binary.AppendUvarint(w.out.AvailableBuffer(), uint64(n))) }

func (w *writer) value(p *plan, at unsafe.Pointer) {
	switch {
	case p.flat:
		w.bytes(bytesAt(at, p.size))
	case p.kind == reflect.String:
		text := *(*string)(at)
		w.number(len(text))
		w.bytes(unsafe.Slice(unsafe.StringData(text), len(text)))
	case p.kind == reflect.Struct:
		for _, f := range p.fields {
			w.value(f.plan, unsafe.Add(at, f.offset))
		}
	case p.kind == reflect.Array:
		w.values(p.elem, at, p.Len())
	case p.kind == reflect.Slice:
		w.slice(p, *(*slice)(at))
	case p.kind == reflect.Pointer:
		w.pointer(pointer{p.elem, *(*unsafe.Pointer)(at)})
	case p.kind == reflect.Map:
		w.entries(p, reflect.NewAt(p.Type, at).Elem())
	case !reflect.NewAt(p.Type, at).Elem().IsZero():
		w.err = fmt.Errorf("a %v cannot be cached", p.Type)
	}
}

func (w *writer) values(p *plan, at unsafe.Pointer, count int) {
	if p.flat {
		w.bytes(make([]byte, -w.written&(alignment-1)))
		w.bytes(bytesAt(at, count*p.size))
		return
	}
	for i := range count {
		w.value(p, unsafe.Add(at, i*p.size))
	}
}

func (w *writer) slice(p *plan, s slice) {
	if s.data == nil {
		w.number(isNil)
		return
	}
	if p.elem.kind == reflect.Uint8 && s.len > 0 {
		if number, ok := w.outside(bytesAt(s.data, s.len)); ok {
			w.number(isOutside)
			w.number(number)
			return
		}
	}
	w.number(isInline)
	w.number(s.len)
	w.values(p.elem, s.data, s.len)
}

func (w *writer) pointer(p pointer) {
	switch n, seen := w.seen[p]; {
	case p.to == nil:
		w.number(isNil)
	case seen:
		w.number(firstBackReference + n)
	default:
		w.seen[p] = len(w.seen)
		w.number(isInline)
		w.values(p.plan, p.to, 1)
	}
}

func (w *writer) entries(p *plan, m reflect.Value) {
	if m.IsNil() {
		w.number(isNil)
		return
	}
	w.number(isInline)
	w.number(m.Len())
	key, elem := reflect.New(p.key.Type), reflect.New(p.elem.Type)
	keys := m.MapKeys()
	if p.key.kind == reflect.String { // so that equal values give equal bytes, and can be hashed
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	}
	for _, k := range keys {
		key.Elem().Set(k)
		elem.Elem().Set(m.MapIndex(k))
		w.value(p.key, key.UnsafePointer())
		w.value(p.elem, elem.UnsafePointer())
	}
}
