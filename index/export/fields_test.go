package export

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"braid/index"
)

const withFields = `2031-05-06T12:00:00.000000+00:00 n1 app[1]: {"level":"warn","msg":"slow","took":"2s","lag":-3,"db":{"host":"172.20.4.9"},"password":"Zq7-hunter","cell":"=1+1"}
2031-05-06T12:00:01.000000+00:00 n2 app[1]: plain
`

func chosen(t *testing.T, list string) []index.Key {
	keys, err := index.ParseKeys(list)
	check(t, err)
	return keys
}

func TestChosenColumns(t *testing.T) {
	ix, _ := open(t, "a.log", withFields)
	for _, c := range []struct{ format, fields, want string }{
		{"text", "node,took,line,/(sl.w)/", "n1\t2s\t1\tslow\nn2\t-\t2\t-\n"},
		{"csv", "time,field.db.host,lag,cell", `"time","field.db.host","lag","cell"` + "\n" +
			`"2031-05-06T12:00:00.000000000Z","172.20.4.9",-3,"'=1+1"` + "\n" + `"2031-05-06T12:00:01.000000000Z",,,` + "\n"},
		{"csv", "took", "\"took\"\n\"2s\"\n\"\"\n"},
	} {
		if got := written(t, ix.All(), Options{Format: c.format, Fields: chosen(t, c.fields)}); got != c.want {
			t.Errorf("%s of %s: %q", c.format, c.fields, got)
		}
	}
	result, err := Write(t.Context(), new(strings.Builder), ix.All(), Options{Fields: chosen(t, "node,tok")})
	if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "tok") {
		t.Errorf("a slip in a name gives %q, %v", result.Warnings, err)
	}
	if (Options{Format: "jsonl", Fields: chosen(t, "node")}).Check("") == nil || (Options{WithFields: true}).Check("a.csv") == nil {
		t.Error("a flag that the format cannot honour is accepted")
	}
}

type exportedFields struct {
	Pattern string            `json:"pattern" parquet:"pattern"`
	Fields  map[string]string `json:"fields" parquet:"fields"`
	Shift   float64           `json:"-" parquet:"shift_seconds"`
}

func readParquet(t *testing.T, ix *index.Index, opts Options) []exportedFields {
	opts.Format = "parquet"
	file := strings.NewReader(written(t, ix.All(), opts))
	rows, err := parquet.Read[exportedFields](file, file.Size())
	check(t, err)
	return rows
}

func TestWithFieldsReadsBack(t *testing.T) {
	ix, _ := open(t, "a.log", withFields)
	lines := make([]exportedFields, 2)
	decoder := json.NewDecoder(strings.NewReader(written(t, ix.All(), Options{Format: "jsonl", WithFields: true})))
	for i := range lines {
		check(t, decoder.Decode(&lines[i]))
	}
	patterns, err := ix.Patterns(t.Context())
	check(t, err)
	want := map[string]string{"took": "2s", "lag": "-3", "db.host": "172.20.4.9", "password": "Zq7-hunter", "cell": "=1+1"}
	for _, rows := range [][]exportedFields{lines, readParquet(t, ix, Options{WithFields: true})} {
		if len(rows) != 2 || !maps.Equal(rows[0].Fields, want) || len(rows[1].Fields) != 0 || rows[1].Pattern != patterns.ID(patterns.Of(1)) {
			t.Errorf("got %+v", rows)
		}
	}
}

func TestFieldsAreRedacted(t *testing.T) {
	ix, _ := open(t, "a.log", withFields)
	columns := chosen(t, `password,db.host,/Zq7-(\w+)/,/172\.(\d+\.\d+)/,raw`)
	all := written(t, ix.All(), Options{Format: "csv", Fields: columns, Redact: true}) + written(t, ix.All(), Options{Fields: columns, Redact: true}) +
		written(t, ix.All(), Options{Format: "jsonl", WithFields: true, Redact: true})
	for _, value := range readParquet(t, ix, Options{WithFields: true, Redact: true})[0].Fields {
		all += value
	}
	if strings.Contains(all, "hunter") || strings.Contains(all, "20.4") || !strings.Contains(all, `"db.host":"redacted-ip-1"`) {
		t.Errorf("got %s", all)
	}
}

func TestEveryExportSaysThatItWasShifted(t *testing.T) {
	unshifted, _ := open(t, "a.log", withFields)
	ix, err := unshifted.Shifted(t.Context(), []index.Shift{{Node: "n2", By: -1500 * time.Millisecond}})
	check(t, err)
	for format, want := range map[string]string{
		"text": "# times are shifted: n2=-1.5s\n2031-05-06T11:59:59.500000Z", "jsonl": `"shift":"-1.5s"`, "csv": "plain\",-1.5\n",
		"markdown": "times are shifted", "raw": "12:00:01.000000+00:00 n2 app[1]: plain\n2031",
	} {
		if got := written(t, ix.All(), Options{Format: format}); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", format, want, got)
		}
	}
	if rows := readParquet(t, ix, Options{WithFields: true}); rows[0].Shift != -1.5 || rows[1].Shift != 0 || rows[1].Fields["took"] != "2s" {
		t.Errorf("Parquet has %+v", rows)
	}
	slice, path := written(t, ix.All(), Options{Format: "jsonl"}), filepath.Join(t.TempDir(), "slice.jsonl")
	check(t, os.WriteFile(path, []byte(slice), 0o600))
	if again := written(t, openPath(t, path).All(), Options{Format: "jsonl"}); again != slice {
		t.Errorf("the slice opens as %s", again)
	}
}
