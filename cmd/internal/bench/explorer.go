package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// explorer is the real binary on a 200x50 terminal that answers no query.
type explorer struct {
	cmd      *exec.Cmd
	terminal *os.File
	started  time.Time

	mu      sync.Mutex
	output  []byte
	changed chan struct{} // signals more output, and is closed when the explorer has ended
}

// inExplorer returns a function that starts the explorer, takes a sample of it, and ends it.
func (b *bench) inExplorer(path string, sample func(*explorer) (float64, error)) func() (float64, error) {
	return func() (float64, error) {
		e := &explorer{cmd: b.command(b.braid, path), started: time.Now(), changed: make(chan struct{}, 1)}
		e.cmd.Env = append(e.cmd.Env, "TERM=xterm-256color", "CI=")
		var err error
		if e.terminal, err = pty.StartWithSize(e.cmd, &pty.Winsize{Cols: 200, Rows: 50}); err != nil {
			return 0, err
		}
		defer e.terminal.Close()
		defer e.cmd.Wait()
		defer e.cmd.Process.Kill()
		go e.listen()
		return sample(e)
	}
}

func (e *explorer) listen() {
	defer close(e.changed)
	for buf := make([]byte, 64<<10); ; {
		n, err := e.terminal.Read(buf)
		e.mu.Lock()
		e.output = append(e.output, buf[:n]...)
		e.mu.Unlock()
		select {
		case e.changed <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// await waits until the explorer has drawn text that matches want.
func (e *explorer) await(want *regexp.Regexp) error {
	for deadline := time.After(2 * time.Minute); ; {
		select {
		case <-deadline:
			return fmt.Errorf("the explorer never showed /%v/", want)
		case _, running := <-e.changed:
			e.mu.Lock()
			text := ansi.Strip(string(e.output))
			e.mu.Unlock()
			if want.MatchString(text) {
				return nil
			} else if !running {
				return errors.New("the explorer ended: " + text[max(0, len(text)-300):])
			}
		}
	}
}

var (
	recordTime = regexp.MustCompile(`\d\d:\d\d:\d\d\.\d\d\d `)
	helpScreen = regexp.MustCompile(`(?i)previous error`)
)

// timeKey presses a key, and waits for text that is drawn after that.
func (e *explorer) timeKey(key string, want *regexp.Regexp) (float64, error) {
	e.mu.Lock()
	e.output = nil
	e.mu.Unlock()
	pressed := time.Now()
	_, err := e.terminal.WriteString(key)
	if err != nil {
		return 0, err
	}
	err = e.await(want)
	return millisecondsSince(pressed), err
}

func (b *bench) firstRecords(path string) *measure {
	return &measure{unit: milliseconds, take: b.inExplorer(path, func(e *explorer) (float64, error) {
		err := e.await(recordTime)
		return millisecondsSince(e.started), err
	})}
}

func (b *bench) screenRows() ([]row, error) {
	answer := b.inExplorer(b.bundle, func(e *explorer) (float64, error) {
		if err := e.await(recordTime); err != nil {
			return 0, err
		}
		return e.timeKey("?", helpScreen)
	})
	return []row{
		{what: "First records on the screen", of: b.firstRecords(b.bundle), yardstick: b.ripgrep, must: 2, aim: 1},
		{what: "A key pressed then is answered on the screen", of: &measure{unit: milliseconds, take: answer}},
	}, nil
}

var benchmarkResult = regexp.MustCompile(`(?m)^BenchmarkExplorer/(\w+)\S*\s+\d+\s+([\d.]+) ns/op`)

// keyRows come from the explorer's Go benchmarks: a terminal cannot time them, as it is drawn only 60 times a second.
func (b *bench) keyRows() ([]row, error) {
	progress("running the explorer's benchmarks")
	var out bytes.Buffer
	cmd := exec.CommandContext(b.ctx, "go", "test", "braid/ui", "-run=^$", "-bench=^BenchmarkExplorer$", "-benchtime=200ms", "-count="+strconv.Itoa(b.runs))
	cmd.Env = append(os.Environ(), "BRAID_BENCH_BUNDLE="+b.bundle)
	cmd.Stdout = &out
	err := execute(cmd)
	rows := parseKeyRows(out.String())
	if err == nil && len(rows) == 0 {
		err = errors.New("BenchmarkExplorer gave no result")
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &out)
	}
	return rows, nil
}

func parseKeyRows(output string) (rows []row) {
	measures := map[string]*measure{}
	for _, match := range benchmarkResult.FindAllStringSubmatch(output, -1) {
		name := match[1]
		if measures[name] == nil {
			measures[name] = &measure{unit: milliseconds}
			rows = append(rows, row{what: "Key and 200x50 frame: " + name, of: measures[name], must: 5, aim: 1})
		}
		nanoseconds, _ := strconv.ParseFloat(match[2], 64)
		measures[name].samples = append(measures[name].samples, nanoseconds/1e6)
	}
	return rows
}
