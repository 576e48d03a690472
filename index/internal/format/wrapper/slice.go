package wrapper

import (
	"strconv"

	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

var (
	versionKey   = scan.NewLiteral(`"braid"`)
	knownVersion = strconv.Itoa(model.FormatVersion)
)

// IsSlice reports whether text is a record that braid exported as JSONL.
func IsSlice(text []byte) bool {
	return scan.At(text, 0) == '{' && versionKey.In(text) && string(jsonwalk.Member(text, "braid")) == knownVersion
}

var slice = Format{Name: "braid slice", starts: "{", read: readSlice}

// readSlice marks an exported record. Its fields are taken as they are, when it is decoded.
func readSlice(w *Wrapper, text []byte) bool {
	if !IsSlice(text) {
		return false
	}
	w.Kind, w.Outer = Slice, stamp.Stamp{Nanos: stamp.Undated, Kind: stamp.Absolute, Digits: 9}
	if when, end := stamp.ReadISO(jsonwalk.Member(text, "time")); end > 0 {
		w.Outer.Nanos = when.Nanos
	}
	return true
}
