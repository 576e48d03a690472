package envelope

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"braid/index/internal/scan"
)

// column is one column of a CSV export.
type column struct {
	name string
	key  key
}

// rowReader reads single rows with one csv.Reader, which would otherwise allocate its buffers for each.
type rowReader struct {
	text     bytes.Reader
	buffered *bufio.Reader
	csv      *csv.Reader
}

// readCells returns the cells of the row that text starts with, and its length. The cells hold until the next call.
// A row that breaks the rules of quoting is taken to be one line, in which a quote can stand anywhere.
func (r *Reader) readCells(text []byte) (cells []string, length int) {
	if r.rows == nil {
		r.rows = new(rowReader)
		r.rows.buffered = bufio.NewReaderSize(&r.rows.text, 4096)
		r.rows.csv = csv.NewReader(r.rows.buffered)
		r.rows.csv.ReuseRecord, r.rows.csv.FieldsPerRecord = true, -1
	}
	read := func(text []byte, lazily bool) ([]string, int, error) {
		rows := r.rows
		rows.text.Reset(text)
		rows.buffered.Reset(&rows.text)
		rows.csv.Comma, rows.csv.LazyQuotes = rune(r.layout.Separator), lazily
		before := rows.csv.InputOffset()
		cells, err := rows.csv.Read()
		return cells, int(rows.csv.InputOffset() - before), err
	}
	cells, length, err := read(text, false)
	if err != nil {
		length = lineEnd(text, 0)
		cells, _, _ = read(text[:length], true)
	}
	return cells, length
}

func (r *Reader) planColumns() {
	names, _ := r.readCells(scan.BytesOf(r.layout.Header))
	for _, name := range names {
		name = strings.TrimSpace(name)
		plain, _, _ := strings.Cut(name, " [")        // Azure's "TimeGenerated [UTC]"
		plain = strings.TrimSuffix(plain, ".keyword") // Elasticsearch's copy of a field that is not split into words
		r.plan.columns = append(r.plan.columns, column{name, r.lookUp(appendCanonical(nil, scan.BytesOf(plain), false))})
	}
	if r.layout.Name == windowsName && !r.plan.has(Line) { // Event Viewer gives the message's column no name
		r.plan.columns = append(r.plan.columns, column{"Message", key{role: Line, rank: 1}})
	}
}

func (p *plan) has(role Role) bool {
	return slices.ContainsFunc(p.columns, func(c column) bool { return c.key.role == role })
}

// fits reports whether a row has the header's columns. Spreadsheets add and drop empty cells at the end.
func (p *plan) fits(cells []string) bool {
	if len(cells) >= len(p.columns) {
		return isBlankRow(cells[len(p.columns):])
	}
	return len(cells) > 1 && !slices.ContainsFunc(p.columns[len(cells):], func(c column) bool { return c.key.role == Line || c.key.role == Time })
}

// isBlankRow also holds for the rule under a Markdown table's header.
func isBlankRow(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, " \t\r\n-") != "" })
}

func (r *Reader) readRow(text []byte) bool {
	cells, _ := r.readCells(text)
	if !r.plan.fits(cells) {
		return false
	}
	for i, c := range r.plan.columns[:min(len(cells), len(r.plan.columns))] {
		cell := cells[i]
		if c.key.role != Line {
			cell = strings.Trim(cell, ` "`) // Datadog quotes names twice
		}
		if cell == "" || cell == "-" { // Kibana's empty cell
			continue
		}
		if c.key.role == noRole && cell[0] == '{' && r.readLabelCell(c.name, scan.BytesOf(cell)) {
			continue
		}
		r.offer(c.key, scan.BytesOf(cell))
		r.keep(c.name, c.key, scan.BytesOf(cell), strings.HasPrefix(c.name, "jsonPayload."))
	}
	if r.ranks[Line] == 0 { // its other cells are all that it says
		r.Parts[Line] = text
	}
	return true
}

// readLabelCell reads a cell that holds an object of labels, such as Grafana's "labels" or a warehouse's "kubernetes".
// It reports whether the column is one.
func (r *Reader) readLabelCell(name string, object []byte) bool {
	if r.canonical = appendCanonical(r.canonical[:0], scan.BytesOf(name), true); !r.lookUp(r.canonical).inner {
		return false
	}
	if len(r.canonical) == 0 {
		name = ""
	}
	w := walk{Reader: r}
	w.members(object, name, 1)
	return true
}

// nextRow takes a row. It passes over the header, wherever files were joined, and over rows that say nothing.
func (s *Splitter) nextRow() Record {
	r, start := s.reader, s.at
	text := s.data[start:]
	if r.layout.EndsAtCR {
		text = text[:rowEndAtCR(text)]
	}
	first := text[:lineEnd(text, 0)]
	line := bytes.TrimSpace(first)
	if len(line) == 0 || string(line) == r.layout.Header || isDirective(line) {
		s.at += len(first)
		return Record{}
	}
	cells, length := r.readCells(text)
	if s.at += length; isBlankRow(cells) {
		return Record{}
	}
	return Record{Start: start, End: s.at, Malformed: !r.plan.fits(cells)}
}

// rowEndAtCR finds the end of a row for encoding/csv, which knows only newlines.
func rowEndAtCR(text []byte) int {
	quoted := false
	for i, c := range text {
		if quoted = quoted != (c == '"'); !quoted && (c == '\r' || c == '\n') {
			return i + 1
		}
	}
	return len(text)
}

// isDirective knows the lines that PowerShell and Excel put above a header.
func isDirective(line []byte) bool {
	return scan.HasPrefix(line, "#TYPE ") || scan.HasPrefix(line, "sep=")
}
