package bundle

import (
	"bytes"
	"cmp"
	"io"
	"path"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
	"braid/index/internal/objects"
	"braid/model"
)

const (
	notALog     = "does not look like a log; --include reads it"
	isObject    = "Kubernetes objects, not a log"
	isDocument  = "a YAML or JSON document, not a log"
	podsOnly    = "pod objects, not a log; they give pods their nodes and UIDs"
	nodesOnly   = "node objects, not a log; they give the nodes' names"
	inspectOnly = "a container's description, not a log; it gives the container's pod"
)

// readText decides what a file that is no container is, from its place, its name and its head.
func (r *reader) readText(f *finding, c content) error {
	role, name := f.place.Role, path.Base(f.inner)
	_, logName := layout.Stem(name)
	isLog := role == layout.Log || role == layout.PrefixedLog
	wanted := isLog || f.named || f.included || role == layout.Unknown && logName

	if len(c.head) == 0 {
		f.skip("empty")
		return c.headFault()
	}
	if role >= layout.Timestamp {
		f.note = readNote(f.place, c.head)
		f.skip(f.note.describe())
		return c.headFault()
	}
	if binary := sniff.Binary(c.head); binary != "" {
		f.skip(binary)
		return c.headFault()
	}
	if isLog {
		return r.readLog(f, c)
	}
	kind := objects.KindOf(c.head)
	switch {
	case role == layout.Inspection:
		return r.readObjects(f, c, objects.PodKind)
	case role == layout.Pods && kind == objects.NoObject:
		return r.readObjects(f, c, objects.PodKind)
	case role == layout.Events && kind == objects.NoObject:
		return r.readObjects(f, c, objects.EventKind)
	case kind == objects.NodeKind || kind != objects.NoObject && wanted && !layout.IsDocument(name):
		return r.readMixed(f, c, kind, wanted && !layout.IsDocument(name))
	case kind != objects.NoObject:
		return r.readObjects(f, c, kind)
	case f.named && !f.included && !logName && (layout.IsDocument(name) || objects.StartsJSON(c.head)) && !sniff.Log(c.head):
		return r.readMixed(f, c, kind, true)
	case wanted || sniff.Log(c.head) && !isYAML(name):
		return r.readLog(f, c)
	case layout.IsDocument(name):
		f.skip(isDocument)
	default:
		f.skip(notALog)
	}
	return c.headFault()
}

func isYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

// keepText keeps all of a file's text, and notes its size.
func (r *reader) keepText(f *finding, c content) ([]byte, error) {
	text, err := r.keep(c)
	if len(text) > 0 {
		f.text, f.Bytes = text, int64(len(text))
	}
	return text, err
}

func (r *reader) readLog(f *finding, c content) error {
	text, err := r.keepText(f, c)
	// A log that was truncated under its writer starts with a hole, and the head said nothing of it.
	if len(c.head) > 0 && c.head[0] == 0 {
		rest := bytes.TrimLeft(text, "\x00")
		if binary := sniff.Binary(rest[:min(len(rest), sniff.HeadSize)]); binary != "" || len(rest) == 0 {
			f.skip(cmp.Or(binary, "a binary file (nothing but NUL bytes)"))
			return err
		}
	}
	f.Status = model.SourceRead
	switch {
	case len(text) == 0:
	case f.place.Role == layout.PrefixedLog:
		f.parts = []part{{Source: Source{Kind: PrefixedLines, Data: text}}}
	case f.place.Pod == "" && bytes.Contains(c.head, []byte(dumpStart)):
		return cmp.Or(err, r.splitDump(f, text))
	default:
		f.parts = []part{{Source: Source{Data: text}}}
	}
	return err
}

// readMixed reads a file that starts with YAML or JSON but may go on with logs: a cluster's dump, or a bug report.
func (r *reader) readMixed(f *finding, c content, kind objects.Kind, mayBeLog bool) error {
	text, err := r.keepText(f, c)
	if len(text) == 0 {
		return err
	}
	kept := inPlace(text, c.layers)
	switch {
	case bytes.Contains(text, []byte("\n"+dumpStart)):
		f.Status = model.SourceRead
		return cmp.Or(err, r.splitDump(f, text))
	case mayBeLog && !objects.OnlyDocuments(text):
		return cmp.Or(err, r.readLog(f, kept))
	case kind == objects.NoObject:
		f.skip(isDocument)
		return err
	}
	return cmp.Or(err, r.readObjects(f, kept, kind))
}

// readObjects looks into pods, nodes and events, and into no other objects.
func (r *reader) readObjects(f *finding, c content, kind objects.Kind) error {
	if kind == objects.OtherKind {
		f.skip(isObject)
		return c.headFault()
	}
	if c.size > r.limits.ObjectSize {
		return objectSizeLimit.exceeded(r.limits)
	}
	c.Reader = io.LimitReader(c.Reader, r.limits.ObjectSize+1)
	var text []byte
	var err error
	switch {
	case kind == objects.EventKind:
		f.Status = model.SourceRead
		text, err = r.keepText(f, c)
	case kind == objects.NodeKind:
		f.skip(nodesOnly)
		text, err = r.keepText(f, c)
	case f.place.Role == layout.Inspection:
		f.skip(inspectOnly)
		text, err = r.borrow(c)
	default:
		f.skip(podsOnly)
		text, err = r.borrow(c)
	}
	if len(text) == 0 {
		return err
	}
	f.Bytes = int64(len(text))
	return cmp.Or(err, r.addObjects(f, kind, Source{Data: text}))
}

// addObjects takes in a stretch of a file that holds objects of one kind.
func (r *reader) addObjects(f *finding, kind objects.Kind, stretch Source) error {
	if int64(len(stretch.Data)) > r.limits.ObjectSize {
		return objectSizeLimit.exceeded(r.limits)
	}
	if objects.DeeperThan(stretch.Data, int(r.limits.ObjectDepth)) {
		return objectDepthLimit.exceeded(r.limits)
	}
	var pods []objects.Pod
	var nodes []objects.Node
	var err error
	switch {
	case kind == objects.EventKind:
		stretch.Kind = Events
		f.parts = append(f.parts, part{Source: stretch})
	case kind == objects.NodeKind:
		nodes, err = objects.ScanNodes(stretch.Data)
	case f.place.Role == layout.Inspection:
		// Where the runtime had lost the container, this is an error message, and nothing is damaged.
		pods, _ = objects.ScanInspections(stretch.Data)
	default:
		pods, err = objects.ScanPods(stretch.Data)
	}
	f.pods, f.nodes = append(f.pods, pods...), append(f.nodes, nodes...)
	return err
}
