package objects

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

// byLibrary decodes every object of a document from the library's tree.
func byLibrary[T any](text []byte, decode func(Value) (T, bool)) (all []T, err error) {
	tree, err := newDocument(text).tree()
	if err != nil {
		return nil, err
	}
	for v := range new(envelope).objects(tree) {
		if object, wanted := decode(v); wanted {
			all = append(all, object)
		}
	}
	return all, nil
}

func podOf(v Value) (Pod, bool) {
	h, wanted := decodeHeader(v)
	return h.pod(), wanted
}

func nodeOf(v Value) (Node, bool) {
	h, wanted := decodeHeader(v)
	return h.node(), wanted
}

func agreesWithLibrary[T any](t rapid.TB, text []byte, decode func(Value) (T, bool)) {
	t.Helper()
	want, err := byLibrary(text, decode)
	if err != nil {
		t.Skip("the library cannot read it")
	}
	if got, err := collect(text, decode); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%.2000s\ngives %+v, %v\n want %+v", text, got, err, want)
	}
}

func TestScalarsAgreeWithTheLibrary(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"word", " ", "  ", "\n", "\n\n", "'", `"`, `\`, ": ", " #", "- ", "{", "]", "é", "\t", "null", "---", "|", "\x1b"})
	styles := rapid.SampledFrom([]yaml.Style{0, yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle, yaml.LiteralStyle, yaml.FoldedStyle})
	rapid.Check(t, func(t *rapid.T) {
		message := yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: styles.Draw(t, "style")}
		message.Value = strings.Join(rapid.SliceOf(pieces).Draw(t, "message"), "")
		event := map[string]any{"message": &message, "reason": "Why", "source": map[string]any{"host": &message}}
		var text strings.Builder
		encoder := yaml.NewEncoder(&text)
		encoder.SetIndent(rapid.IntRange(2, 4).Draw(t, "indent"))
		if rapid.Bool().Draw(t, "compact") {
			encoder.CompactSeqIndent()
		}
		if err := encoder.Encode(map[string]any{"items": []any{event, event}}); err != nil {
			t.Fatal(err)
		}
		// The library no longer wraps long lines, but the one in oc does.
		wrapped := strings.ReplaceAll(text.String(), "word word", "word\n            word")
		agreesWithLibrary(t, []byte(wrapped), decodeEvent)
	})
}

func TestRealObjectsAgreeWithTheLibrary(t *testing.T) {
	f, err := os.Open("../../../../shared/logs/must-gather-ocp418.tar.gz")
	if err != nil {
		t.Skip("the real logs are not at ../shared/logs")
	}
	defer f.Close()
	unpacked, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[Kind]int{}
	for members := tar.NewReader(unpacked); ; {
		header, err := members.Next()
		if err != nil {
			break
		}
		if !strings.Contains(header.Name, "/core/") || header.Size > 100<<10 { // larger ones hold more of the same
			continue
		}
		text, _ := io.ReadAll(members)
		kind := KindOf(text)
		switch seen[kind]++; kind {
		case PodKind:
			agreesWithLibrary(t, text, podOf)
		case NodeKind:
			agreesWithLibrary(t, text, nodeOf)
		case EventKind:
			agreesWithLibrary(t, text, decodeEvent)
		}
	}
	if seen[PodKind] < 30 || seen[EventKind] < 30 || seen[NodeKind] != 6 {
		t.Errorf("files of each kind: %v", seen)
	}
}
