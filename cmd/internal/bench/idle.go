package main

import (
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// The rows on what the explorer has ready, and on what it shows of input that has not ended.

// idleRows time the first use of each screen that needs every record to be read.
func (b *bench) idleRows() (rows []row, err error) {
	if !canSeeMemory { // nor whether a process is idle
		return nil, nil
	}
	for _, key := range []struct{ name, key, shows string }{
		{"`x`", "x", `kind 1 of`},
		{"Patterns", "3", `count +when`},
		{"Pods", "4", `errors +restarts`},
		{"`D`", "D", `records +[\d,]+ E`},
	} {
		take := b.inExplorer(b.bundle, func(e *explorer) (float64, error) {
			for isIdle := idle(e.cmd.Process.Pid); !isIdle(); {
				time.Sleep(10 * time.Millisecond)
			}
			return e.timeKey(key.key, regexp.MustCompile(key.shows))
		})
		rows = append(rows, row{what: "The first " + key.name + ", once the explorer is idle", of: &measure{unit: milliseconds, take: take, slow: true}, must: 100, aim: 17})
	}
	return rows, nil
}

func (b *bench) streamRows() ([]row, error) {
	progress("packing the largest file")
	packed, err := os.Create(filepath.Join(b.scratch, "largest.log.gz"))
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	files, err := filesOf(b.bundle)
	if err != nil {
		return nil, err
	}
	pack := b.command("gzip", "-1", "-c", filepath.Join(b.bundle, files.largest))
	pack.Stdout = packed
	unpack := b.timedCommand("`gzip -t`", "gzip", "-t", packed.Name())
	return []row{
		{what: "`braid stats` on the largest file as .gz", of: b.timedCommand("", b.braid, "stats", packed.Name()), yardstick: unpack},
		{what: "Its first records on the screen", of: b.firstRecords(packed.Name()), yardstick: b.ripgrep, must: 2, aim: 1},
	}, execute(pack)
}
