package export

import (
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"braid/index"
	"braid/model/termtext"
)

const csvHeader = "time,time_inferred,node,namespace,pod,pod_uid,container,component,subsystem,severity,caller,message,source,line,offset,raw"

func openCSV(j *job, out io.Writer) (sink, error) {
	header := csvHeader
	if j.MarkedOnly {
		header += ",note"
	}
	_, err := io.WriteString(out, header+"\n")
	return &lineSink{out: out, appendRow: appendCSVRow}, err
}

func appendCSVRow(dst []byte, w *worker, row index.Row) ([]byte, error) {
	r, err := w.read(row)
	if err != nil {
		return nil, err
	}
	if !r.Time.IsZero() {
		dst = appendStamp(dst, r.Time, 9)
	}
	dst = strconv.AppendBool(append(dst, ','), r.TimeInferred)
	for _, cell := range [...]string{r.Node, r.Namespace, r.Pod, r.PodUID, r.Container, r.Component, r.Subsystem, r.Severity.String(), r.Caller, r.Message, r.Source} {
		dst = appendCSVCell(append(dst, ','), cell)
	}
	dst = strconv.AppendInt(append(dst, ','), int64(r.Line), 10)
	dst = strconv.AppendInt(append(dst, ','), r.Offset, 10)
	dst = appendCSVCell(append(dst, ','), r.Raw)
	if w.MarkedOnly {
		dst = appendCSVCell(append(dst, ','), w.note(row))
	}
	return append(dst, '\n'), nil
}

// appendCSVCell quotes every cell that is not empty, since some spreadsheets also split at semicolons, tabs or spaces.
func appendCSVCell(dst []byte, cell string) []byte {
	if cell == "" {
		return dst
	}
	if dst = append(dst, '"'); couldBeFormula(cell) {
		dst = append(dst, '\'')
	}
	for more := true; more; {
		var part string
		if part, cell, more = strings.Cut(cell, `"`); strings.IndexByte(part, '\t') < 0 {
			dst = termtext.AppendLines(dst, part)
		} else {
			dst = appendKeepingTabs(dst, part)
		}
		if more {
			dst = append(dst, `""`...)
		}
	}
	return append(dst, '"')
}

func appendKeepingTabs(dst []byte, text string) []byte {
	for part := range strings.SplitSeq(text, "\t") {
		dst = append(termtext.AppendLines(dst, part), '\t')
	}
	return dst[:len(dst)-1]
}

func couldBeFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return cell[0] < ' ' || strings.ContainsRune("=+-@＝＋－＠", first)
}
