package format

import (
	"strings"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// FieldValue returns a field of r. A key such as "objectRef.name" also reaches into nested JSON.
func FieldValue(r *model.Record, key string) (string, bool) {
	if value, ok := r.Field(key); ok {
		return value, true
	}
	outer, path, _ := strings.Cut(key, ".")
	value, ok := r.Field(outer)
	for name := range strings.SplitSeq(path, ".") {
		if !ok || !strings.HasPrefix(value, "{") {
			return "", false
		}
		inner := jsonwalk.Member(scan.BytesOf(value), name)
		value, ok = scan.View(inner), inner != nil
	}
	return string(jsonwalk.AppendUnescaped(nil, scan.BytesOf(value))), ok
}
