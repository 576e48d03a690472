package export

import (
	"io"

	"braid/index"
	"braid/model/termtext"
)

func openRaw(j *job, out io.Writer) (sink, error) {
	if j.redaction != nil || j.Terminal {
		return &lineSink{out: out, appendRow: appendAlteredRaw}, nil
	}
	return &lineSink{out: out, appendRow: appendRaw}, nil
}

func appendRaw(dst []byte, w *worker, row index.Row) ([]byte, error) {
	dst, err := w.reader.AppendRaw(dst, row)
	return append(dst, '\n'), err
}

func appendAlteredRaw(dst []byte, w *worker, row index.Row) ([]byte, error) {
	r, err := w.read(row)
	if err != nil {
		return nil, err
	}
	if w.Terminal {
		return append(termtext.AppendLines(dst, r.Raw), '\n'), nil
	}
	return append(append(dst, r.Raw...), '\n'), nil
}
