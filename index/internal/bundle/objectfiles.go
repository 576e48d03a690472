package bundle

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
	"braid/index/internal/mmap"
	"braid/index/internal/objects"
	"braid/index/internal/objects/reported"
	"braid/model"
)

const (
	holdsObjects = "objects, which braid get lists"
	holdsReport  = "a report on the cluster, which braid status shows"
)

// keepObjects keeps the text of a file of objects, within the limit on its size.
func (r *reader) keepObjects(f *fileResult, c content) ([]byte, error) {
	if c.size > r.limits.ObjectSize {
		return nil, objectSizeLimit.exceeded(r.limits)
	}
	c.Reader = io.LimitReader(c.Reader, r.limits.ObjectSize+1)
	return r.keepText(f, c)
}

// readObjects reads a file that starts with an object of a kind, or with a list of them.
func (r *reader) readObjects(f *fileResult, c content, kind objects.Kind) error {
	if kind == objects.OtherKind && c.end == io.EOF && bytes.Contains(c.head, []byte("\nitems: []\n")) && !bytes.Contains(c.head, []byte("name")) {
		return r.addObjects(f, kind, Source{Data: c.head}) // most of a must-gather's files, of which nothing need be kept
	}
	text, err := r.keepObjects(f, c)
	if len(text) == 0 {
		return err
	}
	return cmp.Or(err, r.addObjects(f, kind, Source{Data: text}))
}

// readDocument looks for objects in YAML or JSON that does not say at its start that it holds any.
func (r *reader) readDocument(f *fileResult, c content) error {
	f.skip(isDocument)
	if !objects.MayHoldObjects(c.head) && !wasOneRecord(c.head) || c.size > r.limits.ObjectSize {
		return c.headFault()
	}
	text, err := r.keepObjects(f, c)
	if len(text) == 0 {
		return err
	}
	if bytes.Contains(text, []byte("\n"+dumpStart)) {
		f.Status, f.Reason = model.SourceRead, ""
		return cmp.Or(err, r.splitDump(f, text))
	}
	fault := r.addObjects(f, objects.NoObject, Source{Data: text})
	if len(f.objects.Items) == 0 {
		fault = nil // it is some other document, so nothing is lost
	}
	if wasOneRecord(text[:min(len(text), sniff.HeadSize)]) {
		f.keepInFingerprint(text)
	}
	return cmp.Or(err, fault)
}

// addObjects takes in a section of a file. kind is that of its first object, if that is known.
func (r *reader) addObjects(f *fileResult, kind objects.Kind, section Source) (err error) {
	if int64(len(section.Data)) > r.limits.ObjectSize {
		return objectSizeLimit.exceeded(r.limits)
	}
	if kind != objects.OtherKind && kind != objects.NoObject && objects.DeeperThan(section.Data, int(r.limits.ObjectDepth)) {
		return objectDepthLimit.exceeded(r.limits)
	}
	mmap.Populate(section.Data)
	text := objects.Text{Data: section.Data, Path: f.outer + "/" + f.inner, Offset: section.Offset, Line: section.Line}
	if kind == objects.EventKind {
		section.Kind, f.Status = Events, model.SourceRead
		f.parts, f.objects.Events = append(f.parts, part{Source: section}), append(f.objects.Events, text)
		if f.pathInfo.Role != layout.Events || objects.StartsFlowList(section.Data[:min(len(section.Data), sniff.HeadSize)]) {
			f.objects.ReadBesideEvents(text)
		}
		return nil
	}
	before := len(f.objects.Items) + len(f.objects.Lists)
	err = f.objects.Read(text)
	switch {
	case len(f.parts) > 0 || f.Status == model.SourceRead:
	case len(f.objects.Items)+len(f.objects.Lists) > before:
		f.Status, f.Reason = model.SourceRead, holdsObjects
	case kind == objects.OtherKind && !layout.IsDocument(f.inner): // a template or a note that starts like an object
		f.skip(isDocument)
		return nil
	default:
		f.skip(isDocument)
	}
	return err
}

// readInspection reads a runtime's description of a container.
func (r *reader) readInspection(f *fileResult, c content) error {
	f.skip(inspectOnly)
	text, err := r.borrow(c)
	f.Bytes = max(f.Bytes, int64(len(text)))
	f.objects.Pods = objects.ScanInspections(text)
	return err
}

// readReport reads what Prometheus, etcdctl or kubectl version said. asLog is true if it has the name of a log.
func (r *reader) readReport(f *fileResult, c content, kind reported.Kind, asLog bool) error {
	asLog = asLog || wasOneRecord(c.head)
	text, err := r.keepObjects(f, c)
	if f.Status, f.Reason = model.SourceRead, holdsReport; len(text) == 0 {
		return err
	}
	if asLog {
		f.keepInFingerprint(text)
	}
	switch kind {
	case reported.Alerts:
		return cmp.Or(err, reported.ReadAlerts(&f.objects.Found, text))
	case reported.Etcd:
		f.objects.Etcd = bytes.Clone(text)
	case reported.Version:
		f.objects.Version = reported.VersionOf(text)
	}
	return err
}

// wasOneRecord reports whether the first release read a JSON document as a log, as it did if its first line had a record's key at any depth.
func wasOneRecord(head []byte) bool {
	line, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	hasKey := func(key string) bool { return bytes.Contains(line, []byte(`"`+key+`":`)) }
	return bytes.HasPrefix(line, []byte("{")) && slices.ContainsFunc([]string{"time", "ts", "timestamp", "@timestamp", "level", "severity"}, hasKey)
}

// keepInFingerprint makes a source without records of a file that the first release read as a log.
// Users' marks are filed under a fingerprint of the sources, which would otherwise change.
func (f *fileResult) keepInFingerprint(text []byte) {
	f.parts = append(f.parts, part{Source: Source{Data: text, Covered: []objects.Span{{End: len(text)}}}})
}
