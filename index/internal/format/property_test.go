package format

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"braid/index/internal/format/stamp"
	"braid/model"
)

var (
	samplePayloads = []string{
		info + "a", info + "a", info + "a", failure + `"m" out=<`, "\tindented", " > k=v", "plain", "", "  ", "ERROR level", "  " + info + "indented",
		`{"level":"info","msg":"j"}`, "level=info msg=l", "panic: p", "goroutine 1 [running]:", "main.f()", "-- Boot 0f --",
		"\x1b[31mWARN\x1b[0m c", strings.Repeat(" ", 40) + "entry", "a\x00\x00\x00\x00b",
		`{"level":"info","msg":"j","logger":"late"}`, `{"level":30,"logger":"w-1"}`, `{"level":50,"logger":"w-1"}`, `{"level":30,"logger":"w-2"}`,
		`time="2024-05-14T10:00:01Z" level=info msg=a`, `time="2024-05-14T10:00:02Z" level=info msg=a logger=b`, `time="2024-05-14T10:00:02Z" level=informed`,
		`time="2024-05-14T10:00:03Z" level=info msg="E0514 10:00:01.250000 812 kubelet.go:12] child" component=kubelet`,
	}
	sampleWrappers = []string{
		"%.0s%s", "May 14 10:%s node-a app[1]: %s", "May 14 10:%s node-b app[1]: %s", "May 14 10:%s node-a app[2]: %s",
		"2024-05-14T10:%s000Z %s", "2024-05-14T10:%s000Z stdout F %s", "2024-05-14T10:%s000Z stdout P %s", "2024-05-14T10:%s000Z stderr F %s",
	}
)

// randomLog mixes a few wrappers and payloads. Most lines are plain klog, so that there are places to cut.
func randomLog(r *rand.Rand) string {
	wrappers := slices.Clone(sampleWrappers)
	r.Shuffle(len(wrappers), func(a, b int) { wrappers[a], wrappers[b] = wrappers[b], wrappers[a] })
	wrappers = wrappers[:1+r.IntN(4)]
	oddness, direction, micros := []float64{0.02, 0.3, 1}[r.IntN(3)], 1, 1800_000_000
	if r.IntN(4) == 0 {
		direction, wrappers = -1, sampleWrappers[1:4]
	}
	var lines []string
	for n := range 3000 {
		wrapper, payload := wrappers[0], samplePayloads[0]
		if r.IntN(1+r.IntN(400)) < 3 {
			wrapper = wrappers[r.IntN(len(wrappers))]
		}
		if r.Float64() < oddness && (direction > 0 || n > 200) {
			if payload = samplePayloads[r.IntN(len(samplePayloads))]; r.IntN(10) == 0 {
				wrapper = sampleWrappers[0]
			}
		}
		micros += direction * []int{0, 0, 1, 5000, 20_000, 2_100_000}[r.IntN(6)]
		lines = append(lines, fmt.Sprintf(wrapper, fmt.Sprintf("%02d:%02d.%06d", micros/60e6, micros/1e6%60, micros%1e6), payload))
	}
	if r.IntN(4) == 0 {
		from := r.IntN(2) * 500
		lines = slices.Replace(lines, from, 2500, strings.Join(lines[from:2500], " "))
	}
	return strings.Join(lines, []string{"\n", "\n", "\r\n", "\r"}[r.IntN(4)])
}

// checkAnyCut checks that neither the cutting into pieces nor the memo changes a record.
func checkAnyCut(t *testing.T, text string, pieceSize int) {
	t.Helper()
	whole, cut := parseWith(&Parser{withoutMemo: true}, text, wholeText), parseText(text, pieceSize)
	for i := range min(len(whole), len(cut)) {
		if !reflect.DeepEqual(whole[i], cut[i]) {
			t.Fatalf("in pieces of %d, record %d is\n%+v\nand not\n%+v", pieceSize, i, cut[i], whole[i])
		}
	}
	if len(whole) != len(cut) {
		t.Fatalf("%d records in pieces of %d, and %d whole", len(cut), pieceSize, len(whole))
	}
}

// checkNothingLost checks that every line whose payload is not blank is in exactly one record.
func checkNothingLost(t *testing.T, text string) {
	t.Helper()
	data := []byte(text)
	var p Parser
	drain(p.Parse(data, Position{}, Position{Offset: len(data)}, DialectOf(data, Hints{})))
	covered := make([]int, len(data))
	for _, e := range p.Entries {
		for _, span := range append([]Span{e.Span}, p.Further(&e)...) {
			for i := span.Start; i < span.End; i++ {
				if covered[i]++; covered[i] > 1 {
					t.Fatalf("byte %d is in two records", i)
				}
			}
		}
	}
	for start := 0; start < len(data); start++ {
		end := start
		for end < len(data) && covered[end] == 0 && data[end] != '\n' {
			end++
		}
		if end == start {
			continue
		}
		// What is left over may be several blank lines that lost their newlines.
		for _, r := range parseText(text[start:end], wholeText) {
			if strings.Trim(r.Message, " \t\r\x00\ufeff") != "" {
				t.Fatalf("%q at %d is in no record", text[start:end], start)
			}
		}
		start = end
	}
}

func TestRandomLogs(t *testing.T) {
	cuts := 0
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			text := randomLog(r)
			checkAnyCut(t, text, 1+r.IntN(20_000))
			checkNothingLost(t, text)
			if Cut([]byte(text), Position{}, 1, DialectOf([]byte(text), Hints{})).Offset < len(text)/2 {
				cuts++
			}
		})
	}
	if cuts < 12 {
		t.Errorf("only %d of the logs could be cut, so this proves little", cuts)
	}
}

func FuzzParse(f *testing.F) {
	for _, wrapper := range sampleWrappers {
		for _, payload := range samplePayloads {
			f.Add(fmt.Sprintf(wrapper, "00:01.000000", payload) + "\n" + payload)
		}
	}
	for _, c := range lineCases {
		f.Add(c[0])
	}
	f.Add(`{"braid":1,"time":"2024-05-14T10:00:01Z","component":"events","raw":"x","raw_base64":"eA=="}`)
	f.Fuzz(func(t *testing.T, text string) {
		data := []byte(text)
		for _, r := range parseText(text, wholeText) {
			if r.Start >= r.End || r.Raw[len(r.Raw)-1] == 0 {
				t.Fatalf("record %q is empty, or ends in a NUL as a lost one does", r.Raw)
			}
		}
		var d Decoder
		d.DecodeExported(data, &model.Record{})
		d.Signature(data, Dialect{NodePrefixed: true})
		Boots(data)
		JournalClockOf(data, Dialect{})
		for range stamp.Dates(data) {
		}
	})
}

func FuzzCut(f *testing.F) {
	f.Add(info+"a\n\tb\n", journalAt(0, writerA, info+"c")+journalAt(0, writerA, "d"), uint8(3))
	f.Add(apiAt(0, "stdout P a"), apiAt(0, "stderr F "+info), uint8(200))
	f.Add(`{"msg":"a"} `, "May 14 10:00:01 a b[1]: c ", uint8(1))
	f.Fuzz(func(t *testing.T, rare, common string, period uint8) {
		if len(rare)+len(common) < 400 {
			checkAnyCut(t, strings.Repeat(rare+strings.Repeat(common, int(period)), 1+700/(int(period)+1)), 1)
		}
	})
}
