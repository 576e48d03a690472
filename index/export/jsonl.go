package export

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"braid/index"
	recordformat "braid/index/internal/format"
	"braid/model"
)

// sliceVersion is that of the keys with which a slice describes itself. Version 1 had none. They are additions,
// so "braid", the version of a record's own keys, has not changed, and a reader of version 1 still reads a slice.
const sliceVersion = 2

func openJSONL(j *job, out io.Writer) (sink, error) {
	keys := fmt.Appendf(nil, `,"slice_version":%d,"slice_records":%d`, sliceVersion, j.recordsInFile)
	if j.Summary != "" {
		keys = append(appendJSONText(append(keys, `,"slice_summary":"`...), j.redacted(j.Summary)), '"')
	}
	return &lineSink{out: &firstLineWriter{out, keys}, appendRow: appendJSONRow}, nil
}

func appendJSONRow(dst []byte, w *worker, row index.Row) ([]byte, error) {
	r, err := w.read(row)
	if err != nil {
		return nil, err
	}
	dst = appendJSONKeys(dst, r)
	if r.Kind != model.KindLog || recordformat.KindMayBeGuessed(r) {
		dst = append(append(append(dst, `,"kind":"`...), r.Kind.String()...), '"')
	}
	if r.PodUID != "" {
		dst = w.appendAliases(dst, row)
	}
	if r.Shift != 0 {
		dst = append(append(append(dst, `,"shift":"`...), r.Shift.String()...), '"')
	}
	if w.WithFields {
		dst = w.appendJSONFields(dst, r)
	}
	if _, marked := w.notes[row]; marked {
		dst = append(appendJSONText(append(dst, `,"note":"`...), w.note(row)), '"')
	}
	return append(dst, "}\n"...), nil
}

func (w *worker) appendAliases(dst []byte, row index.Row) []byte {
	pod := w.ix.Header(row).Pod
	if pod < 0 || len(w.ix.Pods()[pod].Aliases) == 0 {
		return dst
	}
	dst = append(dst, `,"pod_aliases":[`...)
	for _, alias := range slices.Sorted(slices.Values(w.ix.Pods()[pod].Aliases)) {
		if w.redactor != nil {
			alias = w.redactor.Text(alias)
		}
		dst = append(appendJSONText(append(dst, '"'), alias), `",`...)
	}
	return append(dst[:len(dst)-1], ']')
}

// firstLineWriter adds keys to the first object that passes through it. A line of its own would be
// a record without a message to every program that reads a slice. Each Write must be of whole lines.
type firstLineWriter struct {
	out  io.Writer
	keys []byte // nil once they are written
}

func (w *firstLineWriter) Write(lines []byte) (int, error) {
	if w.keys == nil || len(lines) == 0 {
		return w.out.Write(lines)
	}
	brace := bytes.Index(lines, []byte("}\n"))
	_, err := w.out.Write(slices.Concat(lines[:brace], w.keys, lines[brace:]))
	w.keys = nil
	return len(lines), err
}

// appendJSONKeys writes the object up to its closing brace. "braid" comes first, which is how a slice is known again.
func appendJSONKeys(dst []byte, r *model.Record) []byte {
	dst = strconv.AppendInt(append(dst, `{"braid":`...), model.FormatVersion, 10)
	if r.Time.IsZero() {
		dst = append(dst, `,"time":null`...)
	} else {
		dst = append(appendStamp(append(dst, `,"time":"`...), r.Time, 9), '"')
	}
	dst = strconv.AppendBool(append(dst, `,"time_inferred":`...), r.TimeInferred)
	dst = appendJSONText(append(dst, `,"node":"`...), r.Node)
	dst = appendJSONText(append(dst, `","namespace":"`...), r.Namespace)
	dst = appendJSONText(append(dst, `","pod":"`...), r.Pod)
	dst = appendJSONText(append(dst, `","pod_uid":"`...), r.PodUID)
	dst = appendJSONText(append(dst, `","container":"`...), r.Container)
	dst = appendJSONText(append(dst, `","component":"`...), r.Component)
	dst = appendJSONText(append(dst, `","subsystem":"`...), r.Subsystem)
	dst = append(append(dst, `","severity":"`...), r.Severity.String()...)
	dst = appendJSONText(append(dst, `","caller":"`...), r.Caller)
	dst = appendJSONText(append(dst, `","message":"`...), r.Message)
	dst = appendJSONText(append(dst, `","source":"`...), r.Source)
	dst = strconv.AppendInt(append(dst, `","line":`...), int64(r.Line), 10)
	dst = strconv.AppendInt(append(dst, `,"offset":`...), r.Offset, 10)
	dst = appendJSONText(append(dst, `,"raw":"`...), r.Raw)
	if !utf8.ValidString(r.Raw) {
		dst = base64.StdEncoding.AppendEncode(append(dst, `","raw_base64":"`...), []byte(r.Raw))
	}
	return append(dst, '"')
}
