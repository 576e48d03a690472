package bundle

import (
	"archive/zip"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"braid/model"
)

func TestParseLimits(t *testing.T) {
	for setting, want := range map[string]string{
		"unpacked-size=123":     "123",
		"unpacked-size=2k":      "2048",
		"Unpacked-Size=1.5 GiB": "1610612736",
		"unpacked-size=3MB":     "3000000",
		"unpacked-size=3XB":     "give a positive number",
		"unpacked-size=NaN":     "give a positive number",
		"unpacked-size=-1":      "give a positive number",
		"unpacked-size":         "such as unpacked-size=256GiB",
		"members=2K":            "give a positive number",
		"record-length=2GiB":    "the most it can be is 1GiB",
		"size=1":                "no such limit; there are unpacked-size, ratio,",
	} {
		limits, err := ParseLimits([]string{setting})
		if err == nil && fmt.Sprint(limits.UnpackedSize) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %d, %v; want %s", setting, limits.UnpackedSize, err, want)
		}
	}
}

func TestHelpAndDocsStateTheDefaults(t *testing.T) {
	docs, err := os.ReadFile("../../../docs/limits.md")
	must(t, err)
	var settings []string
	for text := range strings.Lines(LimitHelp()) {
		setting := strings.Fields(text)[0]
		if row := "| `" + strings.Replace(setting, "=", "` | ", 1) + " |"; !strings.Contains(string(docs), row) {
			t.Errorf("the docs lack %s", row)
		}
		settings = append(settings, setting)
	}
	if got, err := ParseLimits(settings); err != nil || len(settings) != len(allLimits) || got != (Limits{}).withDefaults() {
		t.Errorf("%q gives %+v, %v", settings, got, err)
	}
}

func TestLimitsRefuseAndCanBeRaised(t *testing.T) {
	long := numbered(3000)
	three := []file{{"a.log", line}, {"b.log", line}, {"c.log", line}}
	pod := "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec: "
	deep := strings.Repeat("[", 300) + strings.Repeat("]", 300)
	for _, c := range []struct{ low, high, text string }{
		{"unpacked-size=100K", "unpacked-size=1M", gzipped(t, long)},
		{"unpacked-size=200K", "unpacked-size=1M", zipped(t, zip.Deflate, file{"a.log", long}, file{"b.log", long})},
		{"unpacked-size=200K", "unpacked-size=1M", tarred(t, file{"a.log", long}, file{"b.log == a.log", ""}, file{"c.log == a.log", ""})},
		{"ratio=2", "ratio=8", gzipped(t, strings.Repeat(line, 20_000))},
		{"ratio=2", "ratio=8", zipped(t, zip.Deflate, file{"a.log", strings.Repeat(line, 20_000)})},
		{"ratio=2", "ratio=8", zipped(t, zip.Deflate, slices.Repeat([]file{{"a.log", strings.Repeat(line, 5000)}}, 4)...)},
		{"nesting=2", "nesting=3", gzipped(t, tarred(t, file{"a.log.gz", gzipped(t, line)}))},
		{"members=2", "members=3", tarred(t, three...)},
		{"members=2", "members=3", zipped(t, zip.Deflate, three...)},
		{"members=3", "members=4", tarred(t, file{"a.zip", zipped(t, zip.Deflate, three...)})},
		{"decoder-window=64K", "decoder-window=8M", zstded(t, long+long)},
		{"decoder-window=64K", "decoder-window=8M", xzed(t, line)},
		{"object-size=10K", "object-size=1M", pod + strings.Repeat("x", 20_000)},
		{"object-size=10K", "object-size=1M", gzipped(t, pod+strings.Repeat("x", 20_000))},
		{"object-depth=200", "object-depth=400", pod + deep},
		{"object-depth=200", "object-depth=400", `{"apiVersion":"v1","kind":"Event","x":` + deep + "}"},
	} {
		t.Run(c.low, func(t *testing.T) {
			dir := folder(t, file{"x", c.text}, file{"z.log", line})
			name, _, _ := strings.Cut(c.low, "=")
			for _, setting := range []string{c.low, c.high} {
				limits, err := ParseLimits([]string{setting})
				must(t, err)
				w := walkBundle(t, newBundle(t, Options{Limits: limits}), dir)
				w.wantText(t, "z.log", line)
				warnings := strings.Join(w.Warnings, "\n")
				if setting == c.low && !strings.Contains(warnings, "--max "+name) || setting == c.high && warnings != "" {
					t.Errorf("%s gave the warnings %q", setting, warnings)
				}
			}
		})
	}
}

func TestPipeIsLimited(t *testing.T) {
	b := newBundle(t, Options{Stdin: strings.NewReader(numbered(3000)), Limits: Limits{UnpackedSize: 50_000}})
	walkBundle(t, b, "-").wantFile(t, "-", model.SourceDamaged, "unpacked-size")
}

func TestDefaultRatioStopsABomb(t *testing.T) {
	frame := zstded(t, strings.Repeat("a", 8<<20))
	bomb := strings.Repeat(frame, 1000)
	// After the end of an archive it is unpacked but not spooled, which keeps the test quick.
	hidden := zstded(t, tarred(t, file{"a.log", line})) + bomb
	w := walkPaths(t, folder(t, file{"bomb", hidden}, file{"small.log", frame}))
	w.wantSources(t, "bomb/a.log", "small.log")
	w.wantFile(t, "bomb", model.SourceDamaged, "past the limit ratio=1000")
}

func TestDefaultRatioStopsABombOfShortLines(t *testing.T) {
	text := strings.Repeat("a\n", 5_000_000)
	w := walkPaths(t, folder(t, file{"a.log.gz", gzipped(t, text)}, file{"b.zip", zipped(t, zip.Deflate, file{"b.log", text})}))
	w.wantSources(t)
	w.wantFile(t, "a.log.gz", model.SourceDamaged, "past the limit ratio=1000")
	w.wantFile(t, "b.zip", model.SourceDamaged, "past the limit ratio=1000")
}
