package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/buger/jsonparser"
)

// The rows that time whole commands.

const rareText = "Failed to update lease"

// command prepares a program so that it neither reads nor changes the user's own settings and saved state.
func (b *bench) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "HOME="+b.scratch, "XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "XDG_CACHE_HOME=", "RIPGREP_CONFIG_PATH=")
	return cmd
}

// execute runs cmd, and says on failure what it printed to stderr.
func execute(cmd *exec.Cmd) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%v: %w: %s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

// timedCommand measures a command whose output is thrown away.
func (b *bench) timedCommand(name string, args ...string) *measure {
	return timed(name, func() error { return execute(b.command(args...)) })
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// yardsticks sets up the measures that other rows are compared with, and returns the row that explains R.
func (b *bench) yardsticks() []row {
	b.stats = b.timedCommand("stats", b.braid, "stats", b.bundle)
	b.statsMemory = b.commandMemory("stats", b.braid, "stats", b.bundle)
	b.ripgrep = timed("R", func() error {
		err := execute(b.command("rg", "-c", "--no-ignore", rareText, b.bundle))
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
			return nil // it has read everything, and found nothing
		}
		return err
	})
	if !installed("rg") {
		progress("rg is not installed: the rows that are measured against it have no ratio")
		b.ripgrep.take = nil
		return nil
	}
	return []row{{what: "R: `rg -c '" + rareText + "'`", of: b.ripgrep}}
}

func (b *bench) statsRows() ([]row, error) {
	return []row{{what: "`braid stats`", of: b.stats, yardstick: b.ripgrep, must: 10, aim: 4}}, nil
}

func (b *bench) lnavRows() ([]row, error) {
	if !installed("lnav") {
		progress("lnav is not installed: its row is left out")
		return nil, nil
	}
	lnav := b.timedCommand("", "lnav", "-n", "-r", "-c", ";select count(*) from lnav_file", b.bundle)
	lnav.slow = true
	return []row{{what: "lnav opens the same (more is better)", of: lnav, yardstick: b.stats, must: 12, atLeast: true}}, nil
}

func (b *bench) archiveRows() ([]row, error) {
	progress("packing the bundle")
	archive := filepath.Join(b.scratch, "bundle.tar.gz")
	if err := execute(b.command("tar", "czf", archive, "-C", b.bundle, ".")); err != nil {
		return nil, err
	}
	return []row{{
		what: "`braid stats` on the .tar.gz", of: b.timedCommand("", b.braid, "stats", archive),
		yardstick: b.timedCommand("`tar tzf`", "tar", "tzf", archive), must: 1.3, aim: 0.8,
	}}, nil
}

// againstStats is the row of a subcommand that must finish within some multiple of stats.
func (b *bench) againstStats(subcommand string, must float64) row {
	args := append(append([]string{b.braid}, strings.Fields(subcommand)...), b.bundle)
	return row{what: "`braid " + subcommand + "`", of: b.timedCommand("", args...), yardstick: b.stats, must: must}
}

func (b *bench) exportRows() ([]row, error) {
	return []row{b.againstStats("export --format raw", 2), b.againstStats("export --format jsonl", 5)}, nil
}

func (b *bench) analysisRows() ([]row, error) {
	return []row{b.againstStats("patterns", 4), b.againstStats("findings", 4)}, nil
}

func (b *bench) tenfoldRows() (rows []row, err error) {
	if b.bigBundle == "" {
		if b.bigBundle, err = b.generate(10 * b.megabytes); err != nil {
			return nil, err
		}
	}
	args := []string{b.braid, "stats", b.bigBundle}
	rows = []row{{what: "`braid stats` on ten times the size", of: b.timedCommand("", args...), yardstick: b.stats, must: 12, aim: 10}}
	if canSeeMemory {
		rows = append(rows, row{what: "Its peak anonymous memory", of: b.commandMemory("", args...), yardstick: b.statsMemory, must: 12, aim: 10})
	}
	return rows, nil
}

// describe says what is measured, on what.
func (b *bench) describe() (string, error) {
	var stats bytes.Buffer
	cmd := b.command(b.braid, "stats", "--json", b.bundle)
	cmd.Stdout = &stats
	if err := execute(cmd); err != nil {
		return "", err
	}
	records, err := jsonparser.GetInt(stats.Bytes(), "records")
	if err != nil {
		return "", fmt.Errorf("reading the output of stats: %w", err)
	}
	var files, size int64
	err = fs.WalkDir(os.DirFS(b.bundle), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files, size = files+1, size+info.Size()
		}
		return err
	})
	var versions []string
	for _, program := range []string{b.braid, "rg", "lnav"} {
		if out, err := b.command(program, "--version").Output(); err == nil {
			first, _, _ := strings.Cut(string(out), "\n")
			versions = append(versions, first)
		}
	}
	return fmt.Sprintf("%d MB, %d records in %d files, warm cache; medians of %d runs on %d cores of %s; %s.",
		(size+5e5)/1e6, records, files, b.runs, runtime.NumCPU(), processor(), strings.Join(versions, ", ")), err
}

func processor() string {
	name := runtime.GOOS + "/" + runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		return string(model[1]) + " (" + name + ")"
	}
	return name
}
