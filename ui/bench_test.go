package ui

import (
	"os"
	"testing"
)

// BenchmarkExplorer times a key and the 200x50 frame that follows it, on the folder that
// BRAID_BENCH_BUNDLE names or else on the demo.
func BenchmarkExplorer(b *testing.B) {
	d := openForBenchmark(b)
	v := d.s.View
	// bench runs key at places spread over the whole bundle.
	bench := func(name string, prepare func(), key string) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				b.StopTimer()
				const stride = 7919
				d.s.Cursor.MoveTo(v.Rows.Row(i * stride % v.Rows.Len()))
				prepare()
				b.StartTimer()
				d.Update(keyMsg(key))
				d.View()
			}
		})
	}
	nothing := func() {}
	bench("NextError", nothing, "e")
	bench("GoToTime", func() {
		d.press(keyMsg("t"))
		d.press(keyMsg(d.s.Cursor.Time().Format("2006-01-02 15:04:05")))
	}, "Enter")
	bench("LastRecord", nothing, "G")
	bench("Frame", nothing, "j")
	d.keys("v")
	bench("FrameSideBySide", nothing, "j")
	d.keys("A")
	bench("FrameAligned", nothing, "j")
	d.keys("v", "/", "failed to", "Enter")
	bench("FrameWithHits", nothing, "n")
}

// BenchmarkColumns times the background work of turning the whole bundle side by side.
func BenchmarkColumns(b *testing.B) {
	d := openForBenchmark(b)
	for b.Loop() {
		d.keys("v", "v")
	}
}

func openForBenchmark(b *testing.B) *driver {
	bundle := os.Getenv("BRAID_BENCH_BUNDLE")
	if bundle == "" {
		bundle = demoBundle(b, 0)
	}
	return open(b, bundle).resize(200, 50)
}
