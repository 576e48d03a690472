package objects

import (
	"bytes"
	"strings"
)

// Kind is a kind of Kubernetes object.
type Kind uint8

// The kinds that braid tells apart.
const (
	NoObject Kind = iota
	PodKind
	NodeKind
	EventKind
	OtherKind
)

// KindOf gives the kind of the object, or of the list's first object, that head starts with. It may be cut off anywhere.
func KindOf(head []byte) Kind {
	for text := range Documents(head) {
		document := newDocument(text)
		kind, known := statedKind(document)
		if known {
			return kind
		}
		for object := range new(envelope).objects(document) {
			if first, known := statedKind(object); known {
				return first
			}
			break
		}
		return kind
	}
	return NoObject
}

// statedKind is not sure of a plain list, whose items must be asked.
func statedKind(v Value) (kind Kind, sure bool) {
	var version, name string
	var hasMetadata bool
	for key, field := range v.Fields {
		switch string(key) {
		case "apiVersion":
			version = field.Str()
		case "kind":
			name = field.Str()
		case "metadata":
			hasMetadata = true
		case "level", "severity", "msg", "ts", "time", "auditID", "braid":
			return NoObject, true // a log's record can name a kind too
		}
		if bytes.IndexByte(key, ' ') >= 0 {
			break
		}
	}
	if version == "" && (name == "" || !hasMetadata) {
		return NoObject, false
	}
	name = strings.TrimSuffix(name, "List")
	if version != "" && version != "v1" && !strings.HasPrefix(version, "events.k8s.io/") {
		return OtherKind, true
	}
	switch name {
	case "Pod":
		return PodKind, true
	case "Node":
		return NodeKind, true
	case "Event":
		return EventKind, true
	}
	return OtherKind, name != ""
}
