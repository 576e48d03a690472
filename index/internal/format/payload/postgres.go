package payload

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"sync"

	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/model"
)

var postgresCSV = Format{Name: "postgresql csv", Grouping: WithBursts, decode: (*Decoder).decodePostgresCSV}

// postgresLevel matches the level and SQLSTATE columns of PostgreSQL's csvlog, which its quoted message follows.
var postgresLevel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,([A-Z]+)\d?,[0-9A-Z]{5},"`) })

// cutPostgresCSV reads the columns that follow the time, as far as the message.
func (h *Header) cutPostgresCSV(columns []byte) (rest []byte, ok bool) {
	at := postgresLevel().FindSubmatchIndex(columns[:min(len(columns), LongestHeader)])
	if at == nil {
		return columns, false
	}
	h.Format, h.Severity = &postgresCSV, cmp.Or(level.Named(columns[at[2]:at[3]]), model.Info) // LOG is info
	return columns[at[1]-1:], true
}

func (d *Decoder) decodePostgresCSV(body []byte, r *model.Record) {
	columns, err := csv.NewReader(bytes.NewReader(body)).Read()
	if err != nil {
		return
	}
	r.Text = columns[0]
	for i, key := range [...]string{"detail", "hint", "internal_query", "", "context", "query"} {
		if i+1 < len(columns) && key != "" && columns[i+1] != "" {
			r.Fields = append(r.Fields, model.Field{Key: key, Value: columns[i+1]})
			d.pairs = logfmt.AppendField(d.pairs, key, columns[i+1])
		}
	}
	d.finishMessage(nil, r)
}
