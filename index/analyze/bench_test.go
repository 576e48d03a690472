package analyze

import (
	"os"
	"testing"

	"braid/index"
	"braid/index/demo"
)

// benchmark runs on a generated bundle, or on the one that BRAID_BENCH_BUNDLE names.
func benchmark(b *testing.B, work func(*Rules, *index.Index)) {
	path := os.Getenv("BRAID_BENCH_BUNDLE")
	if path == "" {
		path = b.TempDir()
		must(demo.Write(b.Context(), path, demo.Options{Size: 50 << 20}))
	}
	for b.Loop() {
		b.StopTimer()
		rules := must(LoadRules())
		ix := open(b, rules, path)
		b.StartTimer()
		work(rules, ix)
		b.ReportMetric(float64(ix.Len()), "records")
	}
}

func BenchmarkFindings(b *testing.B) {
	benchmark(b, func(r *Rules, ix *index.Index) { must(r.Findings(b.Context(), ix.All())) })
}

func BenchmarkPatterns(b *testing.B) {
	benchmark(b, func(r *Rules, ix *index.Index) { must(r.Patterns(b.Context(), ix.All(), 20)) })
}
