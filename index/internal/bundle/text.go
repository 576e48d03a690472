package bundle

import (
	"bytes"
	"cmp"
	"path"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
	"braid/index/internal/objects"
	"braid/index/internal/objects/kubectl"
	"braid/index/internal/objects/reported"
	"braid/model"
)

const (
	isEmpty     = "empty"
	isExcluded  = "excluded by --exclude"
	notALog     = "does not look like a log; --include reads it"
	isDocument  = "a YAML or JSON document, not a log"
	inspectOnly = "a container's description, not a log; it gives the container's pod"
)

// impliedKinds are for lists that state no kind, as client libraries return them.
var impliedKinds = map[layout.Role]objects.Kind{
	layout.Pods: objects.PodKind, layout.Nodes: objects.NodeKind, layout.Events: objects.EventKind,
}

// readText decides what a file that is no container is, from its layout, its name and its head.
func (r *reader) readText(f *fileResult, c content) error {
	role := f.pathInfo.Role
	switch binary := sniff.Binary(c.head); {
	case len(c.head) == 0:
		f.skip(isEmpty)
	case role >= layout.Timestamp:
		f.metadata = readMetadata(f.pathInfo, c.head)
		f.skip(f.metadata.describe())
	case binary != "":
		f.skip(binary)
	case role == layout.Log || role == layout.PrefixedLog:
		return r.readLog(f, c)
	case role == layout.Inspection:
		return r.readInspection(f, c)
	default:
		return r.readUnrecognised(f, c)
	}
	return c.headFault()
}

// readUnrecognised decides by name and content alone, for a file that no layout calls a log.
func (r *reader) readUnrecognised(f *fileResult, c content) error {
	name := path.Base(f.inner)
	_, logName := layout.Stem(name)
	documentName := layout.IsDocument(name)
	wanted := f.named || f.included || f.pathInfo.Role == layout.Unknown && logName

	if isPeriscopeLog(c.head) {
		return r.readPeriscopeLog(f, c)
	}
	if report := reported.KindOf(f.inner, c.head); report != reported.None && !f.included {
		return r.readReport(f, c, report, wanted && (logName || !documentName))
	}
	kind := objects.KindOf(c.head)
	// A JSON log has a record on each line, with a time or a level.
	document := kind != objects.NoObject || (documentName || objects.StartsJSON(c.head)) && !sniff.Log(c.head)
	if kind == objects.NoObject && document && objects.StartsList(c.head) {
		kind = impliedKinds[f.pathInfo.Role]
	}
	switch {
	case kind == objects.NodeKind || startsDump(c.head):
		return r.readMixed(f, c, kind, wanted && !documentName)
	case kind != objects.NoObject && (documentName || !wanted):
		return r.readObjects(f, c, kind)
	case kind != objects.NoObject || document && wanted:
		return r.readMixed(f, c, kind, true)
	case wanted || !document && (sniff.Log(c.head) || hasSections(c.head)):
		return r.readLog(f, c)
	case document:
		return r.readDocument(f, c)
	case kubectl.Looks(c.head):
		return r.readPrinted(f, c)
	}
	f.skip(notALog)
	return c.headFault()
}

// keepText keeps all of a file's text, and notes its size.
func (r *reader) keepText(f *fileResult, c content) ([]byte, error) {
	text, err := r.keep(c)
	if len(text) > 0 {
		f.text, f.Bytes = text, int64(len(text))
	}
	return text, err
}

func (r *reader) readLog(f *fileResult, c content) error {
	c.onGrowth = r.announcer(f, c.head)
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
	if f.pathInfo.Container == "" && isAddress(f.pathInfo.Node) {
		f.host = lastHost(text)
	}
	if f.pathInfo.NamesNode {
		f.metadata.node = lastHost(text)
	}
	switch {
	case len(text) == 0:
	case f.pathInfo.Role == layout.PrefixedLog:
		f.parts = []part{{Source: Source{Kind: PrefixedLines, Data: text}}}
	case f.pathInfo.Pod == "" && bytes.Contains(c.head, []byte(dumpStart)):
		return cmp.Or(err, r.splitDump(f, text))
	case f.pathInfo.Role != layout.Log && hasSections(text):
		return cmp.Or(err, r.splitSections(f, text))
	case f.mayHoldPrinted(text):
		f.parts = []part{{Source: Source{Data: text, Covered: f.addPrinted(text)}}}
	default:
		f.parts = []part{{Source: Source{Data: text}}}
	}
	return err
}

// readMixed reads a file that starts with YAML or JSON but may go on with logs: a cluster's dump, or a bug report.
func (r *reader) readMixed(f *fileResult, c content, kind objects.Kind, mayBeLog bool) error {
	text, err := r.keepText(f, c)
	if len(text) == 0 {
		return err
	}
	kept := inPlace(text, c.layers)
	kept.head = c.head
	_, logName := layout.Stem(path.Base(f.inner))
	switch {
	case bytes.Contains(text, []byte("\n"+dumpStart)):
		f.Status = model.SourceRead
		return cmp.Or(err, r.splitDump(f, text))
	case mayBeLog && !objects.OnlyDocuments(text), kind == objects.NoObject && (f.included || logName):
		return cmp.Or(err, r.readLog(f, kept))
	case kind == objects.NoObject:
		return cmp.Or(err, r.readDocument(f, kept))
	}
	return cmp.Or(err, r.readObjects(f, kept, kind))
}
