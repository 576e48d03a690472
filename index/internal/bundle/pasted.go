package bundle

import (
	"bytes"
	"cmp"
	"slices"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
	"braid/index/internal/format"
	"braid/index/internal/objects"
	"braid/index/internal/objects/kubectl"
	"braid/model"
)

// addPrinted takes in what kubectl describe and kubectl get printed in a text, in any form, and gives the lines that it fills.
func (f *fileResult) addPrinted(text []byte) (covered []objects.Span) {
	result := kubectl.Parse(text, kubectl.Hint{File: f.inner})
	for _, o := range result.Objects {
		printed := &objects.Printed{
			Text: text[o.Start:o.End], Row: o.Row, Age: o.Age, FirstAge: o.FirstAge, HasAge: o.HasAge, Terminating: o.TerminatingFor,
		}
		for _, cell := range o.Cells {
			printed.Cells = append(printed.Cells, objects.Cell(cell))
		}
		f.objects.AddJSON(o.JSON, int64(o.Start), o.Line+1, printed)
	}
	for _, list := range result.Lists {
		f.objects.Lists = append(f.objects.Lists, objects.List{Kind: list.Kind, Namespace: list.Namespace, Everywhere: list.AllNamespaces})
	}
	for _, span := range result.Covered {
		covered = append(covered, objects.Span(span))
	}
	f.objects.Printed, f.objects.Latest = result.Printed, result.Latest
	covered = f.addEmbedded(text, covered)
	if len(covered) > 0 {
		f.Status, f.Reason = model.SourceRead, holdsObjects
	}
	return covered
}

// readPrinted reads kubectl's text in a file that is not otherwise a log.
func (r *reader) readPrinted(f *fileResult, c content) error {
	f.skip(notALog)
	text, err := r.keepObjects(f, c)
	f.addPrinted(text)
	return err
}

// mayHoldPrinted reports whether a log may have kubectl's text in it, as a pasted report does. A small file is searched whole.
func (f *fileResult) mayHoldPrinted(text []byte) bool {
	const small = 1 << 20
	if f.pathInfo.Role == layout.Log {
		return false
	}
	if head := text[:min(len(text), sniff.HeadSize)]; kubectl.Looks(head) || objects.KindOf(head) != objects.NoObject {
		return true
	}
	return len(text) <= small && (objects.MayEmbed(text) || kubectl.MayBeIn(text))
}

// addEmbedded takes in the YAML and JSON objects that stand between the lines of a text, outside those that are covered
// already, and gives all that are covered then. An object straight after a log's record is part of that, and stays in it.
func (f *fileResult) addEmbedded(text []byte, printed []objects.Span) []objects.Span {
	covered := slices.Clone(printed)
	offset, line := 0, 0
	for span := range objects.Embedded(text) {
		for len(printed) > 0 && printed[0].End <= span.Start {
			printed = printed[1:]
		}
		before := bytes.TrimSuffix(text[:span.Start], []byte("\n"))
		if len(printed) > 0 && printed[0].Start < span.End || format.LooksLikeRecord(before[bytes.LastIndexByte(before, '\n')+1:]) {
			continue
		}
		line += bytes.Count(text[offset:span.Start], []byte("\n"))
		offset = span.Start
		var found objects.Found
		err := found.Read(objects.Text{Data: text[span.Start:span.End], Offset: int64(offset), Line: line})
		if err == nil && len(found.Items)+len(found.Lists) > 0 { // what is malformed stays in sight as lines
			f.objects.Append(found)
			covered = append(covered, span)
		}
	}
	slices.SortFunc(covered, func(a, b objects.Span) int { return cmp.Compare(a.Start, b.Start) })
	return covered
}
