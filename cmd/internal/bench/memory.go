package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// The kernel keeps a peak only for all resident pages, mapped logs included. So the anonymous part is polled,
// in runs of its own, which are not timed.

const canSeeMemory = runtime.GOOS == "linux"

var rssAnon = regexp.MustCompile(`RssAnon:\s*(\d+) kB`)

// peakMemory polls a process's anonymous memory, in MB, until it ends or done says so.
func peakMemory(pid int, done func() bool) (peak float64) {
	for !done() {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		match := rssAnon.FindSubmatch(status)
		if match == nil {
			break
		}
		kibibytes, _ := strconv.ParseFloat(string(match[1]), 64)
		peak = max(peak, kibibytes*1024/1e6)
		time.Sleep(time.Millisecond)
	}
	return peak
}

func (b *bench) commandMemory(name string, args ...string) *measure {
	return &measure{name: name, unit: megabytes, take: func() (float64, error) {
		cmd := b.command(args...)
		if err := cmd.Start(); err != nil {
			return 0, err
		}
		return peakMemory(cmd.Process.Pid, func() bool { return false }), cmd.Wait()
	}}
}

// idle returns a function that reports whether the process used under a tenth of a core in the last half second.
func idle(pid int) func() bool {
	since, before := time.Now(), 0
	return func() bool {
		if time.Since(since) < 500*time.Millisecond {
			return false
		}
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < 13 {
			return true
		}
		user, _ := strconv.Atoi(fields[11]) // in hundredths of a second
		system, _ := strconv.Atoi(fields[12])
		used := user + system - before
		since, before = time.Now(), user+system
		return used < 5
	}
}

func (b *bench) memoryRows() ([]row, error) {
	if !canSeeMemory {
		progress("only Linux tells anonymous memory from mapped: the memory rows are left out")
		return nil, nil
	}
	explorer := &measure{unit: megabytes, take: b.inExplorer(b.bundle, func(e *explorer) (float64, error) {
		return peakMemory(e.cmd.Process.Pid, idle(e.cmd.Process.Pid)), nil
	})}
	return []row{
		{what: "Peak anonymous memory of `braid stats`", of: b.statsMemory, must: 300, aim: 150},
		{what: "Peak anonymous memory of the explorer, until it is idle", of: explorer, must: 300, aim: 150},
	}, nil
}
