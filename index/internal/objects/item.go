package objects

import (
	"bytes"
	"strconv"
	"time"

	"braid/index/internal/mmap"
)

// Item is one object as it stands in one file: what names it, and the text from which the rest is decoded on demand.
type Item struct {
	Kind, Group          string // the kind is qualified where it is a built-in kind's namesake: see kinds.Qualify
	Version              string // its apiVersion, or its list's
	Namespace, Name, UID string
	Alias                string // a static pod's own UID; the other is its mirror's
	Node                 string // of a pod
	Created, Deleted     time.Time
	Revision             uint64 // metadata.resourceVersion
	Owners               []Ref  // the controller first

	Text   []byte // YAML or JSON. Unless it was converted it is mapped, so reading it can fault
	Status Span   // within Text, the lines of the status; empty without one
	Offset int64  // in its file
	Line   int    // in its file, from 1

	Converted bool     // Text is JSON that was made from another spelling
	Printed   *Printed // nil unless it comes from kubectl's text
}

// Span is a stretch of a text.
type Span struct{ Start, End int }

// Ref names an owner, which is in the namespace of what it owns or in none.
type Ref struct{ Kind, Name, UID string }

// Printed is how kubectl describe or kubectl get showed an object.
type Printed struct {
	Text          []byte // mapped
	Row           bool   // of a table
	Cells         []Cell
	Age, FirstAge time.Duration // of the object; of an event, since it was last and first seen
	HasAge        bool
	Terminating   time.Duration // since its deletionTimestamp, where that is printed
}

// Cell is one column of a row that kubectl get printed.
type Cell struct{ Header, Value string }

// Value decodes the object from a copy of its text. It is the zero Value if the file has shrunk since.
func (item *Item) Value() Value { return Parse(Copy(item.Text)) }

// StatusValue is Value().Get("status"), without the cost of passing over the rest.
func (item *Item) StatusValue() Value {
	if item.Status.End == 0 {
		return Value{}
	}
	if item.Status.Start == 0 {
		return item.Value().Get("status")
	}
	status := newDocument(Copy(item.Text[item.Status.Start:item.Status.End]))
	status.odd = nil
	return status
}

// Copy copies text out of a mapping, and gives nil if its file has shrunk.
func Copy(mapped []byte) (text []byte) {
	if err := mmap.Guard(func() { text = bytes.Clone(mapped) }); err != nil {
		return nil
	}
	return text
}

// header is the top level of an object.
type header struct {
	Item
	apiVersion, selfLink string
	whole, spec, status  Value
	hasMetadata          bool
	isOld, isEvent       bool
}

func decodeHeader(v Value) (h header, wanted bool) {
	h.whole = v
	for key, field := range v.Fields {
		switch string(key) {
		case "apiVersion":
			h.apiVersion = field.Str()
		case "kind":
			h.Kind = field.Str()
		case "metadata":
			h.hasMetadata = true
			h.decodeMetadata(field)
		case "spec":
			h.spec = field
		case "status":
			h.status = field
		case "involvedObject", "regarding", "lastTimestamp":
			h.isEvent = true
		case "Spec", "Status", "InvolvedObject":
			h.isOld = true
		}
	}
	const smallSpec = 2 << 10
	if isDoubtful(h.status) || len(h.spec.text) < smallSpec && isDoubtful(h.spec) {
		v.markOdd()
	}
	h.isOld = h.isOld && !h.hasMetadata && v.Has("name") && v.Has("uid")
	return h, h.hasMetadata || h.spec.Has() || h.isOld || h.isEvent
}

func (h *header) decodeMetadata(v Value) {
	for key, field := range v.Fields {
		switch string(key) {
		case "namespace":
			h.Namespace = field.Str()
		case "name":
			h.Name = field.Str()
		case "uid":
			h.UID = field.Str()
		case "selfLink":
			h.selfLink = field.Str()
		case "creationTimestamp":
			h.Created = field.Time()
		case "deletionTimestamp":
			h.Deleted = field.Time()
		case "resourceVersion":
			h.Revision, _ = strconv.ParseUint(field.Str(), 10, 64) // without one, other things decide between copies
		case "annotations":
			if h.Kind == "Pod" || h.Kind == "" {
				h.Alias = field.Str("kubernetes.io/config.hash")
			}
		case "ownerReferences":
			for owner := range field.Items {
				h.addOwner(owner)
			}
		}
	}
}

func (h *header) addOwner(v Value) {
	var ref Ref
	var apiVersion string
	var controls bool
	for key, field := range v.Fields {
		switch string(key) {
		case "apiVersion":
			apiVersion = field.Str()
		case "kind":
			ref.Kind = field.Str()
		case "name":
			ref.Name = field.Str()
		case "uid":
			ref.UID = field.Str()
		case "controller":
			controls = field.Bool()
		}
	}
	ref.Kind, _ = qualify(ref.Kind, apiVersion)
	if h.Owners = append(h.Owners, ref); controls {
		h.Owners[0], h.Owners[len(h.Owners)-1] = ref, h.Owners[0]
	}
}

// locateStatus finds the status within the object's own text. Where it cannot stand alone, the span is the whole.
func (h *header) locateStatus() {
	status := h.status
	if !status.Has() || isEmptyCollection(bytes.Trim(status.text, whitespace)) {
		return
	}
	h.Status = Span{0, len(h.Text)}
	if start := offsetIn(h.Text, status.text); status.syntax != treeYAML && !introduces(status.text, '*') {
		h.Status = Span{start, min(start+len(status.text), len(h.Text))}
	}
}
