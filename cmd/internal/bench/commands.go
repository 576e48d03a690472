package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The rows that time whole commands.

const rareText = "Failed to update lease"

// command prepares a program so that it neither reads nor changes the user's own settings and saved state.
func (b *bench) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "HOME="+b.scratch, "XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "XDG_CACHE_HOME=", "RIPGREP_CONFIG_PATH=", "BRAID_CACHE=")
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

// archive packs the bundle on first use.
func (b *bench) archive() (string, error) {
	path := filepath.Join(b.scratch, "bundle.tar.gz")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	progress("packing the bundle")
	return path, execute(b.command("tar", "czf", path, "-C", b.bundle, "."))
}

// cacheRows rely on the round that warms up to fill the cache.
func (b *bench) cacheRows() ([]row, error) {
	archive, err := b.archive()
	return []row{
		{what: "Reopening with `--cache`", of: b.timedCommand("", b.braid, "stats", "--cache", b.bundle), yardstick: b.ripgrep, must: 1.5, aim: 0.3},
		{what: "The same from the .tar.gz", of: b.timedCommand("", b.braid, "stats", "--cache", archive), yardstick: b.ripgrep, must: 1.5, aim: 0.3},
	}, err
}

func (b *bench) archiveRows() ([]row, error) {
	archive, err := b.archive()
	if err != nil {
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
