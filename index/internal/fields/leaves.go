package fields

import (
	"slices"
	"strings"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// deepestLeaf is how many dots a listed name can get. An object that lies deeper is listed whole.
const deepestLeaf = 2

// Leaves lists every field that a record can be asked for. The zero value is ready.
type Leaves struct {
	list   []model.Field
	names  []byte
	listed map[string]bool
}

// Of returns r's derived fields and its own, with nested JSON opened into dotted names. Each name
// is there once, with what Value gives for it. The result holds until the next call.
func (l *Leaves) Of(r *model.Record) []model.Field {
	l.list, l.names, l.listed = append(l.list[:0], Derived(r)...), l.names[:0], nil
	for _, f := range r.Fields {
		l.add(f.Key, f.Value, 0)
	}
	return l.list
}

func (l *Leaves) add(name, value string, depth int) {
	isObject := false
	if depth < deepestLeaf && strings.HasPrefix(value, "{") {
		for m := jsonwalk.Members(scan.BytesOf(value)); m.Next(); {
			start := len(l.names)
			l.names = append(append(append(l.names, name...), '.'), m.Key...)
			inner := scan.View(m.Value)
			if m.IsString && strings.Contains(inner, `\`) {
				inner = m.Text()
			}
			l.add(scan.View(l.names[start:]), inner, depth+1)
			isObject = true
		}
	}
	if !isObject && !l.has(name) {
		l.list = append(l.list, model.Field{Key: name, Value: value})
	}
}

// has looks through a short list, and keeps a set of a long one, so that a record with a million keys stays linear.
func (l *Leaves) has(name string) bool {
	const short = 32
	if len(l.list) <= short {
		return slices.ContainsFunc(l.list, func(f model.Field) bool { return f.Key == name })
	}
	if l.listed == nil {
		l.listed = map[string]bool{}
	}
	for _, f := range l.list[len(l.listed):] {
		l.listed[f.Key] = true
	}
	return l.listed[name]
}
