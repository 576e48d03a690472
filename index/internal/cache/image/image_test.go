package image

import (
	"bytes"
	"io"
	"reflect"
	"testing"
	"time"
)

type node struct {
	name       string
	when       time.Time
	flag       bool
	numbers    []int64
	none, some []string
	chunk      *[3]uint32
	pair       [2]string
	byName     map[string]*node
	next, same *node
	text, kept []byte
	skipped    func() `cache:"-"`
}

func TestAValueComesBackWithWhatItShares(t *testing.T) {
	mapped := []byte("kept elsewhere")
	leaf := &node{name: "leaf", flag: true, numbers: []int64{}, some: []string{}, text: []byte("odd"), chunk: &[3]uint32{1, 2, 3}}
	root := &node{
		name: "root", when: time.Date(2024, 5, 14, 10, 0, 0, 0, time.FixedZone("", 3600)), numbers: []int64{-1, 1 << 60},
		some: []string{"a", ""}, pair: [2]string{"x", "y"}, byName: map[string]*node{"leaf": leaf, "nil": nil},
		next: leaf, same: leaf, kept: mapped, skipped: func() {},
	}
	leaf.next = root
	var written bytes.Buffer
	err := Write(&written, root, func(b []byte) (int, bool) { return 7, &b[0] == &mapped[0] })
	if err != nil || bytes.Contains(written.Bytes(), mapped) {
		t.Fatalf("wrote %q, %v", written.Bytes(), err)
	}
	got := Read[node](written.Bytes(), func(n int) []byte { return map[int][]byte{7: mapped}[n] })
	root.skipped = nil
	if !reflect.DeepEqual(got, root) {
		t.Errorf("\n got: %+v\nwant: %+v", got, root)
	}
	if got.none != nil || got.next.some == nil {
		t.Error("a nil slice and an empty one have been confused")
	}
	if got.next != got.same || got.byName["leaf"] != got.next || got.next.next != got {
		t.Error("what was one thing has become two")
	}
}

func TestWhatCannotBeWrittenIsAnError(t *testing.T) {
	if Write(io.Discard, &struct{ f func() }{func() {}}, nil) == nil || Write(io.Discard, &struct{ err error }{io.EOF}, nil) == nil {
		t.Error("a function or an interface was dropped in silence")
	}
}
