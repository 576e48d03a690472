package export

import (
	"io"
	"strconv"

	"braid/index"
	"braid/model/termtext"
)

const csvHeader = "time,time_inferred,node,namespace,pod,pod_uid,container,component,subsystem,severity,caller,message,source,line,offset,raw"

func openCSV(j *job, out io.Writer) (sink, error) {
	if len(j.Fields) > 0 {
		return openChosenCSV(j, out)
	}
	_, err := io.WriteString(out, csvHeader+j.lastCSVTitles())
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
		dst = termtext.AppendCSVCell(append(dst, ','), cell)
	}
	dst = strconv.AppendInt(append(dst, ','), int64(r.Line), 10)
	dst = strconv.AppendInt(append(dst, ','), r.Offset, 10)
	dst = termtext.AppendCSVCell(append(dst, ','), r.Raw)
	return w.appendLastCSVCells(dst, row), nil
}

// lastCSVTitles ends the header, with the columns that only some exports have.
func (j *job) lastCSVTitles() (titles string) {
	if j.MarkedOnly {
		titles += ",note"
	}
	if j.shifted {
		titles += ",shift_seconds"
	}
	return titles + "\n"
}

func (w *worker) appendLastCSVCells(dst []byte, row index.Row) []byte {
	if w.MarkedOnly {
		dst = termtext.AppendCSVCell(append(dst, ','), w.note(row))
	}
	if w.shifted {
		dst = strconv.AppendFloat(append(dst, ','), w.unredacted.Shift.Seconds(), 'f', -1, 64)
	}
	return append(dst, '\n')
}
