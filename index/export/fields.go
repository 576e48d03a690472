package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"braid/index"
	"braid/model"
	"braid/model/termtext"
)

func (o Options) checkFields(format string) error {
	switch {
	case len(o.Fields) > 0 && format != "text" && format != "csv":
		return errors.New("--fields chooses the columns of text and CSV; --with-fields adds every field to JSONL and Parquet")
	case o.WithFields && format != "jsonl" && format != "parquet":
		return errors.New("--with-fields adds every field to JSONL and Parquet; --fields chooses the columns of text and CSV")
	}
	return nil
}

// placeColumns can be chosen for an export, though no count is made by them.
var placeColumns = map[string]func(*model.Record) string{
	"time": func(r *model.Record) string {
		if r.Time.IsZero() {
			return ""
		}
		return string(appendStamp(nil, r.Time, 9))
	},
	"time_inferred": func(r *model.Record) string { return strconv.FormatBool(r.TimeInferred) },
	"line":          func(r *model.Record) string { return strconv.Itoa(r.Line) },
	"offset":        func(r *model.Record) string { return strconv.FormatInt(r.Offset, 10) },
	"raw":           func(r *model.Record) string { return r.Raw },
}

// cells reads a record's chosen columns. They hold until the next call.
func (w *worker) cells(row index.Row) ([]string, error) {
	r, err := w.read(row)
	if err != nil {
		return nil, err
	}
	w.row = w.row[:0]
	for i, key := range w.Fields {
		value := w.value(key, row, r)
		if value != "" && !w.filled[i].Load() {
			w.filled[i].Store(true)
		}
		w.row = append(w.row, value)
	}
	return w.row, nil
}

// value reads from the redacted record, so a regexp cannot pick a secret out of it.
func (w *worker) value(key index.Key, row index.Row, r *model.Record) string {
	switch name := key.String(); {
	case placeColumns[name] != nil:
		return placeColumns[name](r)
	case name == string(model.KeyPattern):
		return w.patternID()
	case name == "workload" && w.redactor != nil: // it is made from the index's pod, not from the record
		return w.redactor.Text(w.ix.Value(key, row, r))
	}
	return w.ix.Value(key, row, r)
}

// patternID is of the record last read, and is the same whether or not that is redacted.
func (w *worker) patternID() string { return index.PatternID(w.unredacted) }

// emptyColumns warns of the chosen columns in which no record had a value, as after a slip in a field's name.
func (j *job) emptyColumns() (warnings []string) {
	for i, key := range j.Fields {
		if j.written > 0 && !j.filled[i].Load() {
			warnings = append(warnings, fmt.Sprintf("no record that was written has %s", key))
		}
	}
	return warnings
}

// appendChosenText writes the chosen columns on one line, with tabs between them.
func appendChosenText(dst []byte, w *worker, row index.Row) ([]byte, error) {
	cells, err := w.cells(row)
	if err != nil {
		return nil, err
	}
	if w.rows != w.selected {
		dst = append(dst, w.contextSign(row)...)
	}
	for _, cell := range cells {
		dst = append(termtext.Append(dst, cmp.Or(cell, "-")), '\t')
	}
	dst[len(dst)-1] = '\n'
	if note := w.note(row); note != "" {
		dst = appendIndented(append(dst, indent+"note: "...), note)
	}
	return dst, nil
}

func openChosenCSV(j *job, out io.Writer) (sink, error) {
	var header []byte
	for _, key := range j.Fields {
		header = append(termtext.AppendCSVCell(header, key.String()), ',')
	}
	_, err := io.WriteString(out, string(header[:len(header)-1])+j.lastCSVTitles())
	return &lineSink{out: out, appendRow: appendChosenCSV}, err
}

func appendChosenCSV(dst []byte, w *worker, row index.Row) ([]byte, error) {
	cells, err := w.cells(row)
	if err != nil {
		return nil, err
	}
	start := len(dst)
	for _, cell := range cells {
		if n, isNumber := model.ParseNumber(cell); isNumber && n.Unit == model.NoUnit && n.Value < 0 {
			dst = append(append(dst, cell...), ',') // a negative number is no formula, and must stay a number
		} else {
			dst = append(termtext.AppendCSVCell(dst, cell), ',')
		}
	}
	if dst = dst[:len(dst)-1]; len(dst) == start { // readers skip an empty line
		dst = append(dst, `""`...)
	}
	return w.appendLastCSVCells(dst, row), nil
}

// appendJSONFields adds the keys of Options.WithFields to an open object.
func (w *worker) appendJSONFields(dst []byte, r *model.Record) []byte {
	dst = append(dst, `,"fields":{`...)
	for i, f := range w.leaves.Of(r) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendJSONText(append(dst, '"'), f.Key)
		dst = append(appendJSONText(append(dst, `":"`...), f.Value), '"')
	}
	return append(append(append(dst, `},"pattern":"`...), w.patternID()...), '"')
}
