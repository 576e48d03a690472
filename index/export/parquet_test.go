package export

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

func TestParquetHoldsEveryKey(t *testing.T) {
	ix := openPath(t, "testdata/slice-v1.jsonl")
	file := strings.NewReader(written(t, ix.All(), Options{Format: "parquet"}))
	rows, err := parquet.Read[parquetRow](file, file.Size())
	check(t, err)
	when := time.Date(2026, 3, 17, 9, 0, 1, 123456789, time.UTC)
	want := parquetRow{when.UnixMicro(), when.UnixNano(), false, "master-0", "shop", "cart-0", "0a1b2c3d-0000-4000-8000-000000000001", "app",
		"kubelet", "prober", "error", "prober.go:7", "Probe failed\nsecond \"line\"", "logs/kubelet.log", 12, 5000000000, "the raw\nlines", "", ""}
	if len(rows) != 3 || rows[0] != want || rows[1].RawBase64 != "Y2Fm6Rs=" {
		t.Errorf("got %+v", rows)
	}
}

func TestRowGroupsAreBounded(t *testing.T) {
	ix, _ := open(t, "a.log", strings.Repeat("2026-03-17T09:00:00Z m\n", rowGroupRows+1))
	file := strings.NewReader(written(t, ix.All(), Options{Format: "parquet"}))
	read, err := parquet.OpenFile(file, file.Size())
	check(t, err)
	if groups := read.RowGroups(); len(groups) != 2 || groups[0].NumRows() != rowGroupRows {
		t.Errorf("%d row groups", len(groups))
	}
}

func TestDuckDBReadsParquet(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb is not on PATH")
	}
	path := filepath.Join(t.TempDir(), "slice.parquet")
	_, err := Save(t.Context(), path, openPath(t, "testdata/slice-v1.jsonl").All(), Options{})
	check(t, err)
	got, err := exec.Command("duckdb", "-csv", "-noheader", "-c",
		"select typeof(min(time)), epoch_us(min(time)), count(time), count(*), max(node), sum(length(raw)) from '"+path+"'").CombinedOutput()
	if want := "TIMESTAMP WITH TIME ZONE,1773738001123456,2,3,master-1,31"; err != nil || strings.TrimSpace(string(got)) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
