package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"braid/model"
)

func journalAt(millis int, writer, payload string) string {
	return fmt.Sprintf("May 14 10:00:%02d.%03d000 %s: %s\n", millis/1000, millis%1000, writer, payload)
}

func apiAt(millis int, payload string) string {
	return fmt.Sprintf("2024-05-14T10:00:%02d.%03d000000Z %s\n", millis/1000, millis%1000, payload)
}

const (
	info    = "I0514 10:00:00.000000 1 a.go:1] "
	failure = "E0514 10:00:00.000000 1 a.go:1] "
	writerA = "node-a app[1]"
	writerB = "node-b app[1]"
)

func flatten(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestGrouping(t *testing.T) {
	block := journalAt(0, writerA, info+`"m" out=<`) + journalAt(0, writerB, info+"other") +
		journalAt(0, writerA, "        ERROR - inside") + journalAt(0, writerA, " > k=v") + journalAt(0, writerA, "WARN after")
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"a block with another node in it", block + padding, []string{"m out=<\n        ERROR - inside\n > k=v", "other", "after"}},
		{"the same flattened", flatten(block), []string{"m out=<\nERROR - inside\n> k=v", "other", "after"}},
		{"a block that never closes", apiAt(0, info+"a=<") + apiAt(0, info+"next") + padding, []string{"a=<", "next"}},
		{"a burst after klog", apiAt(0, info+"a") + apiAt(9, "b") + apiAt(30, "c") + padding, []string{"a\nb", "c"}},
		{"another pid", journalAt(0, writerA, info+"a") + journalAt(0, "node-a app[2]", "b") + padding, []string{"a", "b"}},
		{"bare klog up to a blank line", info + "a\nb\n\nprose\n" + info + "c\n---\nd" + padding, []string{"a\nb", "prose", "c", "---", "d"}},
		{"JSON never continues", apiAt(0, `{"msg":"a"}`) + apiAt(0, "  b") + apiAt(0, "level=info msg=c") + apiAt(0, "\td") + padding, []string{"a", "  b", "c", "\td"}},
		{"JSON after klog", apiAt(0, info+"a") + apiAt(0, `{"kind":"x"}`) + padding, []string{"a", "kind=x"}},
		{"an indented dump", apiAt(0, info+"a") + apiAt(50, "   level=3 msg=x") + apiAt(50, "\u00a0\u00a0ERROR: y") + padding, []string{"a\n   level=3 msg=x\n\u00a0\u00a0ERROR: y"}},
		{"a journal entry of several lines", journalAt(0, writerA, "a") + strings.Repeat(" ", 38) + "ERROR b\n-- Boot 0f --\nprose" + padding, []string{"a\nERROR b", "-- Boot 0f --", "prose"}},
		{"a Go panic", info + "a\npanic: b\nmore\n\ngoroutine 1 [running]:\nmain.(*T).f(0x0, {0x1})\n\t/a.go:1\nexit status 2\n\nprose" + padding,
			[]string{"a", "panic: b\nmore\n\ngoroutine 1 [running]:\nmain.(*T).f(0x0, {0x1})\n\t/a.go:1\nexit status 2", "prose"}},
		{"a Python traceback", "ERROR a\nTraceback (most recent call last):\n  File x\nKeyError: 1\nplain\nINFO b\nTraceback (most recent call last):\n  File y" + padding,
			[]string{"a\nTraceback (most recent call last):\n  File x\nKeyError: 1", "plain", "b", "Traceback (most recent call last):\n  File y"}},
		{"a Python exception of any name", apiAt(0, "ERROR a") + apiAt(0, "Traceback (most recent call last):") + apiAt(0, "  File x") + apiAt(50, "Lost: b") +
			apiAt(50, "its second line") + apiAt(900, "plain") + padding, []string{"a\nTraceback (most recent call last):\n  File x\nLost: b\nits second line", "plain"}},
		{"a Python exception of several lines", "ERROR a\nTraceback (most recent call last):\n  File x\napi.Refused: (403)\nReason: Forbidden\n[SQL: x]\nplain" + padding,
			[]string{"a\nTraceback (most recent call last):\n  File x\napi.Refused: (403)\nReason: Forbidden\n[SQL: x]", "plain"}},
		{"a Java exception of any name", "ERROR a\nshop.till.Lost: b\nits second line\n\tat x\nCaused by: shop.Gone: c\nmore\n\tat y\nplain" + padding,
			[]string{"a\nshop.till.Lost: b\nits second line\n\tat x\nCaused by: shop.Gone: c\nmore\n\tat y", "plain"}},
		{"a supervised block", `time="2024-05-14 10:00:00" level=info msg="` + info + `a=<" component=kubelet stream=stderr` + "\n" +
			`time="2024-05-14 10:00:00" level=info msg="other" component=etcd stream=stderr` + "\n" +
			`time="2024-05-14 10:00:00" level=info msg="\tb" component=kubelet stream=stderr` + padding, []string{"a=<\n\tb", "other"}},
		{"a tiny file whose header holds a second stamp", "[Tue May 14 10:00:02.250000 2024] [proxy:error] a", []string{"a"}},
		{"a tiny file whose header holds two", "[Shop] 1  - 05/14/2024, 10:00:01 AM   ERROR a", []string{"a"}},
		{"a zap stack", "2024-05-14T10:00:01Z\tERROR\ta\nexample.test/x.(*T).F\n\t/x.go:1\nplain" + padding, []string{"a\nexample.test/x.(*T).F\n\t/x.go:1", "plain"}},
		{"CRI partials", apiAt(0, `stdout P {"msg":"in`) + apiAt(1, "stderr F x") + apiAt(9000, `stdout F ventory"}`) + apiAt(9000, "stdout F y") + padding, []string{"inventory", "x", "y"}},
		{"Docker partials", `{"log":"a","stream":"stdout","time":"2024-05-14T10:00:01Z"}` + "\n" + `{"log":"b\n","stream":"stdout","time":"2024-05-14T10:00:01Z"}` + padding, []string{"ab"}},
		{"line ends", "\ufeffINFO a\r\n\r\nINFO b\rc\r\n  d\r\n" + padding, []string{"a", "b\rc\n  d"}},
		{"carriage returns alone", "INFO a\r  b\r\rWARN c\r", []string{"a\n  b", "c"}},
		{"a progress bar", "INFO 10%\r100%", []string{"10%\r100%"}},
		{"trailing spaces", info + "a=< \n\t" + info + "in \n > \n--- \nWARN b \t" + padding, []string{"a=< \n\t" + info + "in \n >", "---", "b"}},
		{"no-break spaces", strings.ReplaceAll(info+"a b\n"+info+"c", " ", "\u00a0") + padding, []string{"a b", "c"}},
		{"JSON with commas and more keys", `{"msg":"a",},` + "\n" + `{"x":1,"log":"b\n","stream":"stdout","time":"2024-05-14T10:00:01Z"}` + padding, []string{"a", "b"}},
		{"NULs", "INFO a\x00b\nINFO cut\x00\x00\x00\x00\x00INFO c\n\x00\x00\n\x00INFO d\x00" + padding, []string{"a\x00b", "cut", "c", "d"}},
		{"newest first", journalAt(5000, writerA, info+"e") + journalAt(4000, writerA, "d") + journalAt(4000, writerA, failure+"c") +
			journalAt(3000, writerA, info+"b") + journalAt(2000, writerA, info+"a") + padding, []string{"e", "c\nd", "b", "a"}},
		{"a short line that quotes a header", apiAt(0, info+"saw "+failure+"x") + padding, []string{"saw " + failure + "x"}},
		{"a long wrapped line that quotes a header", apiAt(0, info+"saw "+failure+"x"), []string{"saw " + failure + "x"}},
		{"a long object that quotes a header", `{"msg":"saw ` + failure + `x"}`, []string{"saw " + failure + "x"}},
		{"flattened API stamps", flatten(apiAt(0, info+"a 2024-05-14T10:00:01Z") + apiAt(20, "b")), []string{"a 2024-05-14T10:00:01Z", "b"}},
		{"a tiny file that quotes a date", apiAt(0, "expired at 2024-01-01T00:00:00.000000000Z here"), []string{"expired at 2024-01-01T00:00:00.000000000Z here"}},
		{"a tiny file that quotes another format", failure + `runc said time="2024-05-14T10:00:00Z" level=error`, []string{`runc said time="2024-05-14T10:00:00Z" level=error`}},
		{"a payload with a stamp like its wrapper's", apiAt(0, "2024-05-14T10:00:00.000000000Z a"), []string{"a"}},
		{"flattened CRI", "2024-05-14T10:00:01.1Z stdout F 2024-05-14T10:00:01.000000000Z a 2024-05-14T10:00:01.12Z stderr F b", []string{"a", "b"}},
		{"flattened slog", "time=2024-05-14T10:00:01Z level=INFO msg=a time=2024-05-14T10:00:02Z level=ERROR msg=b", []string{"a", "b"}},
		{"flattened logfmt", "level=info ts=2024-05-14T10:00:01Z msg=a level=warn ts=2024-05-14T10:00:02Z msg=b", []string{"a", "b"}},
		{"flattened Go log", "2024/05/14 10:00:01 a 2024/05/14 10:00:02 b", []string{"a", "b"}},
		{"flattened brackets", "[INFO] a [x] [ERROR] b [ 1.000000] c", []string{"a [x]", "b", "c"}},
		{"the end of a Markdown block", failure + "a\n```\nprose" + padding, []string{"a", "```", "prose"}},
		{"flattened JSON", `{"msg":"a","o":{"x":1}} {"msg":"b"}`, []string{`a o={"x":1}`, "b"}},
		{"flattened prose and logs", flatten("see: " + journalAt(0, writerA, info+"a") + `time="2024-05-14T10:00:01Z" level=info msg=b {"level":"info","msg":"c"} ` +
			"May 14 10:00:01.000: INFO: until 2024-05-14 10:00:09 d 2024-05-14 10:00:02 WARN e"), []string{"see:", "a", "b", "c", "until 2024-05-14 10:00:09 d", "e"}},
	} {
		var got []string
		for _, r := range parseText(c.text, wholeText) {
			got = append(got, r.Message)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s\n got: %q\nwant: %q", c.name, got, c.want)
		}
	}
}

func TestABootMarkerBelongsToTheHostBeforeIt(t *testing.T) {
	records := parseText(journalAt(0, writerA, "a")+"-- Boot 0f --\n"+journalAt(1, writerB, "b")+padding, wholeText)
	if got := records[1].Labels; got != (Labels{Host: "node-a", Program: "journal"}) {
		t.Errorf("got %+v", got)
	}
}

func TestLinesThatStartWithTheirNode(t *testing.T) {
	var got []string
	for _, r := range parseText("node-0 "+info+"a long line, over half of the file, and more than that\nnode-1 "+failure+"b\nnode-0 c\n", wholeText) {
		got = append(got, fmt.Sprint(r.Labels.Host, " ", r.Entry.Severity, " ", r.Message[len(r.Message)-1:]))
	}
	if want := []string{"node-0 info c", "node-1 error b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPartialLineTakesItsLevelFromTheWhole(t *testing.T) {
	r := parseText(apiAt(0, `stdout P {"msg":"a","le`)+apiAt(0, `stdout F vel":"error","logger":"x"}`)+padding, wholeText)[0]
	if got := fmt.Sprint(r.Entry.Severity, " ", r.Labels.Subsystem); got != "error x" {
		t.Errorf("got %s", got)
	}
}

func benchmarkText() []byte {
	return []byte(strings.Repeat(journalAt(0, writerA, info+`"Synced the widget" widget="shop/left" took="3ms"`)+
		apiAt(0, `{"level":"info","ts":"2024-05-14T10:00:00.000Z","logger":"store","msg":"compacted","revision":81234}`)+
		apiAt(0, `time="2024-05-14T10:00:00Z" level=info msg="served a request" method=GET path=/healthz`), 1000))
}

func TestARecordCostsNoAllocation(t *testing.T) {
	data := benchmarkText()
	var p Parser
	if n := testing.AllocsPerRun(5, func() { drain(p.Parse(data, Position{}, Position{Offset: len(data)}, Dialect{})) }); n > 20 {
		t.Errorf("%v allocations for %d records", n, len(p.Entries))
	}
}

func BenchmarkParse(b *testing.B) {
	data := benchmarkText()
	b.SetBytes(int64(len(data)))
	var p Parser
	for b.Loop() {
		drain(p.Parse(data, Position{}, Position{Offset: len(data)}, Dialect{}))
	}
}

func BenchmarkDecode(b *testing.B) {
	lines := bytes.Split(benchmarkText(), newline)[:3]
	var d Decoder
	var r model.Record
	for i := 0; b.Loop(); i++ {
		d.Decode(lines[i%len(lines)], Dialect{}, &r)
	}
}
