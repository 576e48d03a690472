package objects

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unique"

	"braid/index/internal/objects/kinds"
)

// Found is what a file says of the cluster.
type Found struct {
	Items []Item
	Lists []List
	Pods  []Pod
	Nodes []Node
}

// Append adds what was found in another part of the file.
func (f *Found) Append(more Found) {
	f.Items, f.Lists = append(f.Items, more.Items...), append(f.Lists, more.Lists...)
	f.Pods, f.Nodes = append(f.Pods, more.Pods...), append(f.Nodes, more.Nodes...)
}

// Text is a stretch of a file, and the place of its first byte.
type Text struct {
	Data   []byte
	Path   string // within the bundle; it tells the kind and namespace of a list that states none
	Offset int64
	Line   int // newlines before Data
}

// Read adds the objects of YAML or JSON text. With an error it still adds those that are whole.
func (f *Found) Read(text Text) error {
	s := scanner[header]{data: text.Data, decode: decodeHeader, isFile: true}
	var headers []header
	var alone []List // of the objects that stand in no list
	var left leftOut
	offset, line, itemsBefore := 0, text.Line+1, len(f.Items)
	lineAt := func(part []byte) int {
		next := offsetIn(text.Data, part)
		line += bytes.Count(text.Data[offset:next], []byte("\n"))
		offset = next
		return line
	}
	for document := range Documents(text.Data) {
		headers = headers[:0]
		firstLine, faultBefore, leftOutBefore := lineAt(document), s.fault, left.count
		e, _ := s.document(document, func(h header, own []byte) bool {
			if h.Text = own; own != nil {
				h.Line = lineAt(own)
			} else {
				h.Line = firstLine + h.whole.node.Line - 1
			}
			h.Offset = text.Offset + int64(offset)
			headers = append(headers, h)
			return true
		})
		first := len(f.Items)
		listed := e.listedKind()
		for i := range headers {
			if lacks := f.add(&headers[i], listed, text.Path); lacks != "" {
				left.note(&headers[i], lacks)
			}
		}
		if e.isList && !e.continues && s.fault == faultBefore && left.count == leftOutBefore && (e.kind != "" || e.apiVersion == "") {
			f.addLists(f.Items[first:], listed, e, text.Path)
		}
		if !e.isList && len(f.Items) > first {
			alone = append(alone, List{Kind: f.Items[first].Kind, Namespace: f.Items[first].Namespace})
		}
	}
	if left.hasMetadata || len(f.Items) > itemsBefore { // otherwise the text is a fragment of a manifest, and is skipped as a whole
		s.fault = cmp.Or(s.fault, left.err())
	}
	if s.fault == nil {
		f.addUnlisted(alone, text.Path)
	}
	return s.fault
}

// leftOut counts the objects of a text that lack a name or a kind.
type leftOut struct {
	count, firstLine int
	firstLacks       string
	hasMetadata      bool
}

func (l *leftOut) note(h *header, lacks string) {
	if l.count++; l.count == 1 {
		l.firstLine, l.firstLacks = h.Line, lacks
	}
	l.hasMetadata = l.hasMetadata || h.hasMetadata
}

func (l *leftOut) err() error {
	switch l.count {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("the object at line %d has no %s, and is left out", l.firstLine, l.firstLacks)
	}
	return fmt.Errorf("%d objects have no name or no kind, and are left out; the first is at line %d", l.count, l.firstLine)
}

// typeName is a kind with its API version, if that is known.
type typeName struct{ kind, apiVersion string }

// listedKind is the kind of the items of a typed list.
func (e *envelope) listedKind() typeName {
	if kind, isList := strings.CutSuffix(e.kind, "List"); isList && e.isList && kind != "" {
		return typeName{kind, e.apiVersion}
	}
	if kind := kinds.OfPath(e.selfLink); kind != "" {
		return typeName{kind: kind}
	}
	return typeName{}
}

// add adds an object, or returns what it lacks to be listed. What is no object is passed over.
func (f *Found) add(h *header, listed typeName, path string) (lacks string) {
	if h.isOld || h.Text == nil {
		h = h.converted()
	}
	if h.Kind == "" {
		h.Kind, h.apiVersion = listed.kind, cmp.Or(listed.apiVersion, h.apiVersion)
	}
	if h.Kind == "" && (h.UID != "" || !h.Created.IsZero() || h.isEvent || h.status.Has()) {
		h.Kind = cmp.Or(kinds.OfPath(h.selfLink), h.kindByShape(), kinds.OfPath(path))
	}
	switch {
	case h.Kind == "" && h.Name != "" && h.apiVersion != "":
		return "kind"
	case h.Kind == "" || h.Name == "" && isNameless(h.Kind):
		return ""
	case h.Name == "" && h.Kind != "Event":
		return "name"
	}
	h.Kind, h.Group = qualify(h.Kind, h.apiVersion)
	h.Version = unique.Make(h.apiVersion).Value()
	h.Namespace = unique.Make(h.Namespace).Value()
	h.spec.odd, h.status.odd = nil, nil
	h.locateStatus()
	switch h.Kind {
	case "Pod":
		h.Node = h.spec.Str("nodeName")
		f.Pods = append(f.Pods, h.pod())
	case "Node":
		f.Nodes = append(f.Nodes, h.node())
	}
	f.Items = append(f.Items, h.Item)
	return ""
}

// isNameless knows the kinds that have metadata and need no name: the API's answers, and programs' settings.
func isNameless(kind string) bool {
	return kind == "Status" || kind == "Policy" || kind == "APIGroupDiscovery" || strings.HasSuffix(kind, "List") || strings.HasSuffix(kind, "Review")
}

// AddJSON adds an object that was made from other text, and so has the place and the looks of that.
func (f *Found) AddJSON(text []byte, offset int64, line int, printed *Printed) {
	h, _ := decodeHeader(Parse(text))
	h.Text, h.Offset, h.Line, h.Converted, h.Printed = text, offset, line, true, printed
	f.add(&h, typeName{}, "")
}

// converted gives the header of the object's text as ordinary JSON.
func (h *header) converted() *header {
	tree := h.whole.Tree()
	if h.isOld {
		respell(tree)
	}
	text := AppendJSON(nil, tree)
	again, _ := decodeHeader(Parse(text))
	again.Text, again.Offset, again.Line, again.Converted = text, h.Offset, h.Line, true
	return &again
}

func qualify(kind, apiVersion string) (qualified, group string) {
	qualified, group = kinds.Qualify(kind, apiVersion)
	return unique.Make(qualified).Value(), unique.Make(group).Value()
}

// kindByShape knows the kinds that matter most by a field that only they have. Client libraries leave the kind out.
func (h *header) kindByShape() string {
	h.spec.odd, h.status.odd = nil, nil
	switch {
	case h.isEvent:
		return "Event"
	case h.spec.Has("containers"):
		return "Pod"
	case h.status.Has("nodeInfo"):
		return "Node"
	case h.spec.Has("clusterID") && h.status.Has("history"):
		return "ClusterVersion"
	}
	return ""
}

// MayHoldObjects reports whether a document that starts with head, and states no kind there, is worth a Read.
func MayHoldObjects(head []byte) bool {
	return bytes.Contains(head, []byte("metadata")) || bytes.Contains(head, []byte("kind: ")) ||
		bytes.Contains(head, []byte(`"selfLink"`)) || StartsList(head) || isEmptyCollection(bytes.Trim(head, whitespace))
}

// StartsFlowList reports whether head starts a YAML list whose items are not in block style.
func StartsFlowList(head []byte) bool {
	for text := range Documents(head) {
		document := newDocument(text)
		items := bytes.Trim(document.Get("items").text, whitespace)
		return document.syntax == blockYAML && (*document.odd || len(items) > len("[]") && items[0] == '[')
	}
	return false
}

// ReadBesideEvents is Read for text whose events ScanEvents gives. It adds only the rest, and leaves faults to that.
func (f *Found) ReadBesideEvents(text Text) {
	first := len(f.Items)
	f.Read(text)
	rest := slices.DeleteFunc(f.Items[first:], func(item Item) bool { return item.Kind == "Event" && !item.Converted })
	f.Items = slices.Clone(f.Items[:first+len(rest)])
}
