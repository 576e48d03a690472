// Package fields reads a record's fields by name. Queries, rules, patterns and exports all ask here.
package fields

import (
	"strings"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// Value returns a field of r. A key such as "objectRef.name" also reaches into nested JSON,
// and at any depth a key may hold dots itself. The fields that Derived lists are found too.
func Value(r *model.Record, key string) (string, bool) {
	if value, ok := derive(r, key); ok {
		return value, true
	}
	if value, ok := r.Field(key); ok {
		return value, true
	}
	for _, f := range r.Fields {
		path, isOuter := strings.CutPrefix(key, f.Key)
		if !isOuter || !strings.HasPrefix(path, ".") || !strings.HasPrefix(f.Value, "{") {
			continue
		}
		if inner, ok := jsonwalk.Find(scan.BytesOf(f.Value), path[1:]); ok {
			return string(jsonwalk.AppendUnescaped(nil, inner.Value)), true
		}
	}
	return "", false
}

// Error returns the error that r reports in a field of its own. Go prints a missing one as <nil>.
func Error(r *model.Record) (string, bool) {
	for _, f := range r.Fields {
		if !f.IsError() {
			continue
		}
		switch f.Value {
		case "", "<nil>", "nil", "null":
		default:
			return f.Value, true
		}
	}
	return "", false
}

// Reason is where r says why: its error, else its message field, else its text.
func Reason(r *model.Record) string {
	if text, ok := Error(r); ok {
		return text
	}
	if text, _ := r.Field("message"); text != "" {
		return text
	}
	return r.Text
}
