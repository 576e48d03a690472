package match

import (
	"slices"
	"testing"

	"braid/model"
)

func TestFind(t *testing.T) {
	texts := []string{"openshift-etcd/etcd-master-0", "openshift-ingress/Router-default", "extra-tic-deck", "shop/cart worker-7"}
	for typed, want := range map[string][]int{
		"":            {0, 1, 2, 3},
		"crt wk7":     {3},
		"cart-7":      nil, // not from two words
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

func TestHighlighter(t *testing.T) {
	const row = "İ Lease lost, lease ÉTÉ code=137"
	for query, want := range map[string][]string{
		`lease`:                  {"Lease", "lease"},
		`Lease -lost node:lease`: {"Lease"},
		`été OR /code=\d+/`:      {"ÉTÉ", "code=137"},
		`severity:error ""`:      nil,
	} {
		q, err := model.ParseQuery(query)
		var got []string
		for _, bounds := range NewHighlighter(q).Find(row) {
			got = append(got, row[bounds[0]:bounds[1]])
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s finds %q, %v; want %q", query, got, err, want)
		}
	}
}
