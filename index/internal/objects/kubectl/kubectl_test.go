package kubectl

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// at gives the value at a path such as "spec.containers.0.name", as JSON without the quotes of a string; "-" if there is none.
func at(raw json.RawMessage, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		var items []json.RawMessage
		var members map[string]json.RawMessage
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(raw, &items) == nil && i < len(items) {
			raw = items[i]
		} else if json.Unmarshal(raw, &members) == nil && members[key] != nil {
			raw = members[key]
		} else {
			return "-"
		}
	}
	var s string
	if json.Unmarshal(raw, &s) == nil {
		return s
	}
	return strings.ReplaceAll(string(raw), `"`, "")
}

// label is "Pod shop/cart-0", or for an event "BackOff Pod shop/cart-0".
func label(o Object) string {
	if at(o.JSON, "kind") == "Event" {
		return at(o.JSON, "reason") + " " + at(o.JSON, "involvedObject.kind") + " " + at(o.JSON, "involvedObject.namespace") + "/" + at(o.JSON, "involvedObject.name")
	}
	return at(o.JSON, "kind") + " " + at(o.JSON, "metadata.namespace") + "/" + at(o.JSON, "metadata.name")
}

// expect checks that the objects are these, in order. Each is a label and then lines of "path=value".
func expect(t *testing.T, result Result, want ...string) {
	t.Helper()
	var got, wanted []string
	for _, o := range result.Objects {
		got = append(got, label(o))
	}
	for _, each := range want {
		name, _, _ := strings.Cut(each, "\n")
		wanted = append(wanted, name)
	}
	if !slices.Equal(got, wanted) {
		t.Fatalf("objects are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(wanted, "\n"))
	}
	for i, each := range want {
		for _, check := range strings.Split(each, "\n")[1:] {
			path, value, _ := strings.Cut(strings.TrimSpace(check), "=")
			if found := strings.ReplaceAll(at(result.Objects[i].JSON, path), "\n", "|"); found != value {
				t.Errorf("%s: %s is %q, want %q", got[i], path, found, value)
			}
		}
	}
}

// leftOver gives the lines, other than blank ones, that became no object.
func leftOver(text string, result Result) (lines []string) {
	start := 0
	for _, span := range append(slices.Clone(result.Covered), Span{len(text), len(text)}) {
		lines = append(lines, strings.FieldsFunc(text[start:span.Start], func(r rune) bool { return r == '\n' })...)
		start = span.End
	}
	return lines
}

var spaces = regexp.MustCompile(`[ \t]+`)

// pastes are the ways in which output is mangled on its way to us. None may change what is read.
var pastes = map[string]func(line string) string{
	"as printed": func(line string) string { return line },
	"CRLF":       func(line string) string { return line + "\r" },
	"indented":   func(line string) string { return "    " + line },
	"quoted":     func(line string) string { return "> " + line },
	"coloured":   func(line string) string { return "\x1b[32m" + line + "\x1b[0m" },
	"hard space": func(line string) string { return strings.ReplaceAll(line, "  ", " \u00a0") },
	"squeezed":   func(line string) string { return strings.TrimSpace(spaces.ReplaceAllString(line, " ")) },
}

func forEachPaste(t *testing.T, text string, check func(t *testing.T, text string, result Result)) {
	for name, mangle := range pastes {
		t.Run(name, func(t *testing.T) {
			var pasted strings.Builder
			for line := range strings.Lines(text) {
				pasted.WriteString(mangle(strings.TrimSuffix(line, "\n")) + "\n")
			}
			if !Looks([]byte(pasted.String())) {
				t.Error("Looks is false")
			}
			check(t, pasted.String(), Parse([]byte(pasted.String()), Hint{}))
		})
	}
}

func TestTimeOfPrinting(t *testing.T) {
	pod, _, _ := strings.Cut(fixture(t, "describe.txt"), "\n\n\n")
	result := Parse([]byte(pod), Hint{})
	if got := result.Latest.Format(time.TimeOnly) + " " + result.Printed.Format(time.TimeOnly); got != "09:48:30 09:50:00" {
		t.Errorf("latest and printed are %s, want the last exit, and the start plus the age of Scheduled", got)
	}
	backOff := result.Objects[3]
	if backOff.Age != 65*time.Second || backOff.FirstAge != 510*time.Second || !strings.HasPrefix(pod[backOff.Start:backOff.End], "  Warning  BackOff") ||
		backOff.Line != strings.Count(pod, "\n") {
		t.Errorf("the last event is %+v", backOff)
	}
	if got := Parse([]byte(fixture(t, "describe.txt")), Hint{}).Printed.Format(time.TimeOnly); got != "09:50:20" {
		t.Errorf("with a live node it was printed at %s, want when the lease was renewed", got)
	}
}

func TestLinesThatEndInCRAlone(t *testing.T) {
	result := Parse([]byte("NAME   STATUS   ROLES    AGE\rn1     Ready    worker   3d\r"), Hint{})
	expect(t, result, "Node -/n1")
}

func TestAges(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0s": 0, "2m5s": 125 * time.Second, "3d4h": 76 * time.Hour, "1y2d": 367 * 24 * time.Hour, "<invalid>": 0,
		"<unknown>": -1, "292y": -1, "999999y": -1, "5": -1, "": -1,
	} {
		if age, found := parseAge(text); found != (want >= 0) || found && age != want {
			t.Errorf("parseAge(%q) = %v, %v", text, age, found)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"describe.txt", "get.txt"} {
		for piece := range strings.SplitSeq(fixture(f, name), "\n\n") {
			f.Add(piece)
			f.Add(spaces.ReplaceAllString(strings.ReplaceAll(piece, "\n ", "\n"), " "))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		text += "\n"
		result := Parse([]byte(text), Hint{})
		end := 0
		for _, span := range result.Covered {
			if span.Start < end || span.End <= span.Start || span.End > len(text) || span.Start > 0 && text[span.Start-1] != '\n' {
				t.Fatalf("bad spans %v", result.Covered)
			}
			end = span.End
		}
		for _, o := range result.Objects {
			covers := func(span Span) bool { return span.Start <= o.Start && o.End <= span.End }
			if !json.Valid(o.JSON) || !slices.ContainsFunc(result.Covered, covers) || o.Line != strings.Count(text[:o.Start], "\n") {
				t.Fatalf("bad object %+v", o)
			}
		}
	})
}
