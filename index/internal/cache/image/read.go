package image

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// Read gives the value that Write wrote. Its strings and arrays stay in data, which must be aligned as make aligns it.
func Read[T any](data []byte, outside func(number int) []byte) (value *T) {
	r := reader{data: data, outside: outside}
	r.value(plans{}.of(reflect.TypeFor[*T]()), unsafe.Pointer(&value))
	return value
}

type reader struct {
	data    []byte
	at      int
	outside func(int) []byte
	seen    []unsafe.Pointer
}

func (r *reader) bytes(size int) []byte {
	r.at += size
	return r.data[r.at-size : r.at]
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data[r.at:])
	r.at += size
	return int(n)
}

func (r *reader) value(p *plan, at unsafe.Pointer) {
	switch {
	case p.flat:
		copy(bytesAt(at, p.size), r.bytes(p.size))
	case p.kind == reflect.String:
		text := r.bytes(r.number())
		*(*string)(at) = unsafe.String(unsafe.SliceData(text), len(text))
	case p.kind == reflect.Struct:
		for _, f := range p.fields {
			r.value(f.plan, unsafe.Add(at, f.offset))
		}
	case p.kind == reflect.Array:
		r.values(p.elem, at, p.Len())
	case p.kind == reflect.Slice:
		*(*slice)(at) = r.slice(p)
	case p.kind == reflect.Pointer:
		*(*unsafe.Pointer)(at) = r.pointer(p.elem)
	case p.kind == reflect.Map:
		r.entries(p, reflect.NewAt(p.Type, at).Elem())
	}
}

func (r *reader) values(p *plan, at unsafe.Pointer, count int) {
	for i := range count {
		r.value(p, unsafe.Add(at, i*p.size))
	}
}

// inPlace gives values that hold no pointers, where they lie.
func (r *reader) inPlace(p *plan, count int) unsafe.Pointer {
	r.at += -r.at & (alignment - 1)
	return unsafe.Pointer(unsafe.SliceData(r.bytes(count * p.size)))
}

func (r *reader) slice(p *plan) slice {
	switch r.number() {
	case isNil:
		return slice{}
	case isOutside:
		text := r.outside(r.number())
		return slice{unsafe.Pointer(unsafe.SliceData(text)), len(text), len(text)}
	}
	count := r.number()
	if p.elem.flat {
		return slice{r.inPlace(p.elem, count), count, count}
	}
	data := reflect.MakeSlice(p.Type, count, count).UnsafePointer()
	r.values(p.elem, data, count)
	return slice{data, count, count}
}

func (r *reader) pointer(to *plan) unsafe.Pointer {
	switch n := r.number(); {
	case n == isNil:
		return nil
	case n >= firstBackReference:
		return r.seen[n-firstBackReference]
	case to.flat:
		r.seen = append(r.seen, r.inPlace(to, 1))
		return r.seen[len(r.seen)-1]
	}
	at := reflect.New(to.Type).UnsafePointer()
	r.seen = append(r.seen, at)
	r.value(to, at)
	return at
}

func (r *reader) entries(p *plan, m reflect.Value) {
	if r.number() == isNil {
		return
	}
	count := r.number()
	m.Set(reflect.MakeMapWithSize(p.Type, count))
	for range count {
		key, elem := reflect.New(p.key.Type), reflect.New(p.elem.Type)
		r.value(p.key, key.UnsafePointer())
		r.value(p.elem, elem.UnsafePointer())
		m.SetMapIndex(key.Elem(), elem.Elem())
	}
}
