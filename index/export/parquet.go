package export

import (
	"encoding/base64"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"braid/index"
	"braid/model"
)

// A row group is held in memory until it is whole, so it is bounded in both ways.
const (
	rowGroupRows  = 1 << 17
	rowGroupBytes = 64 << 20 // of text, before compression
)

// parquetRow is the schema. Its time is in microseconds because Spark refuses finer ones.
type parquetRow struct {
	Time         int64  `parquet:"time,optional,timestamp(microsecond)"`
	TimeNanos    int64  `parquet:"time_ns,optional"`
	TimeInferred bool   `parquet:"time_inferred"`
	Node         string `parquet:"node,dict"`
	Namespace    string `parquet:"namespace,dict"`
	Pod          string `parquet:"pod,dict"`
	PodUID       string `parquet:"pod_uid,dict"`
	Container    string `parquet:"container,dict"`
	Component    string `parquet:"component,dict"`
	Subsystem    string `parquet:"subsystem,dict"`
	Severity     string `parquet:"severity,dict"`
	Caller       string `parquet:"caller,dict"`
	Message      string `parquet:"message,plain"`
	Source       string `parquet:"source,dict"`
	Line         int64  `parquet:"line"`
	Offset       int64  `parquet:"offset"`
	Raw          string `parquet:"raw,plain"`
	RawBase64    string `parquet:"raw_base64,optional,plain"`
	Note         string `parquet:"note,optional,plain"`
}

// parquetSchema is parquetRow, and after it the columns that only some exports have.
func parquetSchema(j *job) *parquet.Schema {
	columns := reflect.VisibleFields(reflect.TypeFor[parquetRow]())
	if j.shifted {
		columns = append(columns, reflect.StructField{Name: "Shift", Type: reflect.TypeFor[float64](), Tag: `parquet:"shift_seconds"`})
	}
	if j.WithFields {
		columns = append(columns,
			reflect.StructField{Name: "Pattern", Type: reflect.TypeFor[string](), Tag: `parquet:"pattern,dict"`},
			reflect.StructField{Name: "Fields", Type: reflect.TypeFor[map[string]string](), Tag: `parquet:"fields"`})
	}
	return parquet.NewSchema("record", parquet.SchemaOf(reflect.New(reflect.StructOf(columns)).Interface()))
}

type parquetSink struct {
	writer      *parquet.GenericWriter[any]
	rows, bytes int // in the open row group
}

func openParquet(j *job, out io.Writer) (sink, error) {
	return &parquetSink{writer: parquet.NewGenericWriter[any](out, parquetSchema(j),
		parquet.Compression(&zstd.Codec{Level: zstd.SpeedFastest}),
		parquet.SkipPageBounds("message"), parquet.SkipPageBounds("raw"), parquet.SkipPageBounds("raw_base64"),
		parquet.SkipPageBounds("fields", "key_value", "value"),
		parquet.KeyValueMetadata("braid", strconv.Itoa(model.FormatVersion)),
	)}, nil
}

func (s *parquetSink) newEncoder() encoder { return &parquetEncoder{sink: s} }
func (s *parquetSink) close() error        { return s.writer.Close() }

// parquetEncoder lays rows out as values, in the order of parquetSchema.
type parquetEncoder struct {
	sink   *parquetSink
	rows   []parquet.Row
	values []parquet.Value
	text   []byte // what the values point into
	start  int    // of the current row in values
}

func (e *parquetEncoder) add(w *worker, row index.Row) error {
	r, err := w.read(row)
	if err != nil {
		return err
	}
	e.start = len(e.values)
	e.optional(parquet.Int64Value(r.Time.UnixMicro()), !r.Time.IsZero())
	e.optional(parquet.Int64Value(r.Time.UnixNano()), !r.Time.IsZero())
	e.required(parquet.BooleanValue(r.TimeInferred))
	for _, s := range [...]string{r.Node, r.Namespace, r.Pod, r.PodUID, r.Container, r.Component, r.Subsystem, r.Severity.String(), r.Caller, r.Message, r.Source} {
		e.required(e.keep(s))
	}
	e.required(parquet.Int64Value(int64(r.Line)))
	e.required(parquet.Int64Value(r.Offset))
	e.required(e.keep(r.Raw))
	var encoded string
	if !utf8.ValidString(r.Raw) {
		encoded = base64.StdEncoding.EncodeToString([]byte(r.Raw))
	}
	e.optional(e.keep(encoded), encoded != "")
	note := w.note(row)
	e.optional(e.keep(note), note != "")
	if w.shifted {
		e.required(parquet.DoubleValue(r.Shift.Seconds()))
	}
	if w.WithFields {
		e.required(e.keep(w.patternID()))
		e.lastMap(w.leaves.Of(r))
	}
	e.rows = append(e.rows, e.values[e.start:])
	return nil
}

// lastMap adds a map, which is a column of keys and one of values. It must end the row, since
// other columns are numbered by how many values stand before them.
func (e *parquetEncoder) lastMap(fields []model.Field) {
	keys := len(e.values) - e.start
	if len(fields) == 0 {
		e.required(parquet.NullValue())
		e.required(parquet.NullValue())
	}
	for i, f := range fields {
		e.values = append(e.values, e.keep(f.Key).Level(min(i, 1), 1, keys))
	}
	for i, f := range fields {
		e.values = append(e.values, e.keep(f.Value).Level(min(i, 1), 1, keys+1))
	}
}

// keep copies a string out of the reader's buffer. Readers of Parquet refuse one that is not UTF-8.
func (e *parquetEncoder) keep(s string) parquet.Value {
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, string(utf8.RuneError))
	}
	e.text = append(e.text, s...)
	return parquet.ByteArrayValue(e.text[len(e.text)-len(s):])
}

func (e *parquetEncoder) required(v parquet.Value) {
	e.values = append(e.values, v.Level(0, 0, len(e.values)-e.start))
}

func (e *parquetEncoder) optional(v parquet.Value, present bool) {
	if present {
		e.values = append(e.values, v.Level(0, 1, len(e.values)-e.start))
	} else {
		e.required(parquet.NullValue())
	}
}

func (e *parquetEncoder) flush() error {
	s := e.sink
	if _, err := s.writer.WriteRows(e.rows); err != nil {
		return err
	}
	s.rows, s.bytes = s.rows+len(e.rows), s.bytes+len(e.text)
	e.rows, e.values, e.text = e.rows[:0], e.values[:0], e.text[:0]
	if s.rows < rowGroupRows && s.bytes < rowGroupBytes {
		return nil
	}
	s.rows, s.bytes = 0, 0
	return s.writer.Flush()
}
