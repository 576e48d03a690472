package pods

import (
	"strings"
	"testing"
)

const uid = "aaaaaaaa-1111-4111-8111-111111111111"

var kubeletLine = []byte(`I0514 10:00:00.000000 7 kubelet.go:1] "SyncLoop (PLEG): event for pod" pod="shop/web" event={"ID":"` + uid +
	`","Type":"ContainerStarted","Data":"` + strings.Repeat("e5", 32) + `"}`)

// FuzzScan checks that a record which holds a UID is about it or mentions it, whatever stands round it.
func FuzzScan(f *testing.F) {
	f.Add(string(kubeletLine), "")
	f.Add(`pods=[{"name":"a"}] k8s_a_b_`, `_0 {Kind:"Pod", Name:"`)
	f.Add(`container: a/b/c kubepods-pod`, `-cafe "pod":"x"`)
	f.Fuzz(func(t *testing.T, before, after string) {
		keys := NewKeys()
		s := NewScanner(keys)
		s.ScanRuntime([]byte(before + uid + after))
		s.Scan([]byte(before + uid + after))
		subject, _ := s.Finish(0)
		found := keys.info[subject].text == uid
		for _, m := range s.TakeNotes().Mentions {
			found = found || m.hash() == hashOf([]byte(uid))
		}
		if !found {
			t.Fatal("the UID was missed")
		}
	})
}

func BenchmarkScan(b *testing.B) {
	s := NewScanner(NewKeys())
	b.SetBytes(int64(len(kubeletLine)))
	for b.Loop() {
		s.Scan(kubeletLine)
		s.Finish(0)
	}
}
