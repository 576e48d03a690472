package export

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"unicode"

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

// appendCSVCell quotes at semicolons, tabs and spaces too, since some spreadsheets split there.
func appendCSVCell(dst []byte, cell string) []byte {
	quoted := strings.ContainsAny(cell, " \",;\t\n")
	if quoted {
		dst = append(dst, '"')
	}
	if couldBeFormula(cell) {
		dst = append(dst, '\'')
	}
	start := len(dst)
	for more := true; more; {
		var part string
		part, cell, more = strings.Cut(cell, "\t")
		if dst = termtext.AppendLines(dst, part); more {
			dst = append(dst, '\t')
		}
	}
	if !quoted {
		return dst
	}
	return append(doubleQuotes(dst, start), '"')
}

// doubleQuotes doubles each quotation mark from start on, in place, by moving the text back to front.
func doubleQuotes(text []byte, start int) []byte {
	end, shift := len(text), bytes.Count(text[start:], []byte{'"'})
	text = append(text, make([]byte, shift)...)
	for ; shift > 0; shift-- {
		quote := bytes.LastIndexByte(text[:end], '"')
		copy(text[quote+shift:], text[quote:end])
		text[quote+shift-1] = '"'
		end = quote
	}
	return text
}

func couldBeFormula(cell string) bool {
	for i, r := range cell {
		if !unicode.IsSpace(r) || i == 0 && r != ' ' {
			return strings.ContainsRune("=+-@\t\n\r＝＋－＠", r) || unicode.IsSpace(r)
		}
	}
	return false
}
