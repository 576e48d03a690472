package index

import (
	"testing"

	"braid/index/demo"
)

func demoBundle(b *testing.B) string {
	dir := b.TempDir()
	const size = 100 << 20
	if _, err := demo.Write(b.Context(), dir, demo.Options{Size: size}); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(size)
	return dir
}

func BenchmarkOpen(b *testing.B) {
	dir := demoBundle(b)
	for b.Loop() {
		ix, err := Open(b.Context(), []string{dir}, Options{})
		if err != nil {
			b.Fatal(err)
		}
		ix.Close()
	}
}

func BenchmarkSelect(b *testing.B) {
	ix := openPaths(b, Options{}, demoBundle(b))
	first, last := ix.All().Span()
	for _, text := range []string{"node:master-1", "severity>=warning", `"failed to update lease"`, "/exitCode=[1-9]/"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				sel := query(b, ix, text)
				sel.Groups(ByComponent)
				sel.Histogram(first, last, 200)
			}
		})
	}
}
