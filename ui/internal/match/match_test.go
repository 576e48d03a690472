package match

import (
	"slices"
	"testing"
)

func TestFind(t *testing.T) {
	texts := []string{"openshift-etcd/etcd-master-0", "openshift-ingress/Router-default", "extra-tic-deck"}
	for typed, want := range map[string][]int{
		"":            {0, 1, 2},
		"etcd":        {0}, // the third matches only fuzzily
		"router open": {1},
		"ingrtr":      {1},
		"zz":          nil,
	} {
		if got := Find(typed, texts); !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, want %v", typed, got, want)
		}
	}
}
