package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"iter"
	"os"

	"braid/index"
)

// rowsInMemory is how many rows the lists of a split hold together before they spill: a megabyte or so. Tests lower it.
var rowsInMemory = 1 << 19

// rowList is a list of ascending rows whose older part can lie in a file.
type rowList struct {
	path    string
	spilled bool
	steps   []byte // since the last spill: each row less the one before, as varints
	last    index.Row
	count   int
}

func (l *rowList) add(row index.Row) {
	l.steps, l.last = binary.AppendUvarint(l.steps, uint64(row-l.last)), row
	l.count++
}

func (l *rowList) spill() error {
	steps := l.steps
	if len(steps) == 0 {
		return nil
	}
	l.steps, l.spilled = nil, true
	return writeFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, func(w io.Writer) error {
		_, err := w.Write(steps)
		return err
	})
}

// drain gives the rows to use, and then removes the file.
func (l *rowList) drain(use func(iter.Seq[index.Row]) error) (err error) {
	var steps io.ByteReader = bytes.NewReader(l.steps)
	if l.spilled {
		file, openErr := os.Open(l.path)
		if openErr != nil {
			return openErr
		}
		defer func() { err = cmp.Or(err, file.Close(), os.Remove(l.path)) }()
		steps = bufio.NewReader(io.MultiReader(file, bytes.NewReader(l.steps)))
	}
	var readErr error
	err = use(func(yield func(index.Row) bool) {
		for row := index.Row(0); ; {
			step, err := binary.ReadUvarint(steps)
			if err != nil && err != io.EOF {
				readErr = err
			}
			if row += index.Row(step); err != nil || !yield(row) {
				return
			}
		}
	})
	return cmp.Or(err, readErr)
}
