package export

import (
	"encoding/base64"
	"io"
	"strconv"
	"unicode/utf8"

	"braid/index"
	"braid/model"
)

func openJSONL(_ *job, out io.Writer) (sink, error) {
	return &lineSink{out: out, appendRow: func(dst []byte, w *worker, row index.Row) ([]byte, error) {
		r, err := w.read(row)
		if err != nil {
			return nil, err
		}
		dst = appendJSONKeys(dst, r)
		if w.MarkedOnly {
			dst = append(appendJSONText(append(dst, `,"note":"`...), w.note(row)), '"')
		}
		return append(dst, "}\n"...), nil
	}}, nil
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
