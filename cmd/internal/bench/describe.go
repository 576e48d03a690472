package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"strings"
)

// describe says what is measured, on what.
func (b *bench) describe() (string, error) {
	var stats bytes.Buffer
	cmd := b.command(b.braid, "stats", "--json", b.bundle)
	cmd.Stdout = &stats
	if err := execute(cmd); err != nil {
		return "", err
	}
	var counted struct{ Records int }
	err := json.Unmarshal(stats.Bytes(), &counted)
	if err != nil {
		return "", fmt.Errorf("reading the output of stats: %w", err)
	}
	files, err := filesOf(b.bundle)
	var versions []string
	for _, program := range []string{b.braid, "rg", "lnav"} {
		if out, err := b.command(program, "--version").Output(); err == nil {
			first, _, _ := strings.Cut(string(out), "\n")
			versions = append(versions, first)
		}
	}
	return fmt.Sprintf("%d MB, %d records in %d files, warm cache; medians of %d runs on %d cores of %s; %s.",
		(files.bytes+5e5)/1e6, counted.Records, files.count, b.runs, runtime.NumCPU(), processor(), strings.Join(versions, ", ")), err
}

func processor() string {
	name := runtime.GOOS + "/" + runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		return string(model[1]) + " (" + name + ")"
	}
	return name
}

// census is what a folder holds.
type census struct {
	count, bytes int64
	largest      string
}

func filesOf(dir string) (files census, err error) {
	var most int64
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		files.count, files.bytes = files.count+1, files.bytes+info.Size()
		if info.Size() > most {
			files.largest, most = path, info.Size()
		}
		return nil
	})
	return files, err
}
