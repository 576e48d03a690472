package index

import (
	"braid/index/internal/columns"
	"braid/model"
)

// Reader reads many records without allocating. Each goroutine needs its own.
type Reader columns.Reader

// NewReader returns a reader of ix.
func (ix *Index) NewReader() *Reader { return (*Reader)(ix.table().NewReader()) }

// Record reads one record. Where its file has shrunk it returns what the columns know, and an error that names the file.
func (ix *Index) Record(row Row) (model.Record, error) {
	r, err := ix.NewReader().Read(row)
	return *r, err
}

// Read is Index.Record, but the result and its strings hold only until the next call.
func (r *Reader) Read(row Row) (*model.Record, error) {
	return (*columns.Reader)(r).Read(columns.Row(row))
}

// ReadStart is Read of no more than about the first maxBytes of a record, and says whether there is more.
func (r *Reader) ReadStart(row Row, maxBytes int) (record *model.Record, cut bool, err error) {
	return (*columns.Reader)(r).ReadStart(columns.Row(row), maxBytes)
}

// AppendRaw appends only the record's Raw, which is much faster than Read.
func (r *Reader) AppendRaw(dst []byte, row Row) ([]byte, error) {
	return (*columns.Reader)(r).AppendRaw(dst, columns.Row(row))
}
