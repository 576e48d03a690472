package main

import (
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"braid/model/figure"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func wantsColor() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// screenWidth is 0 where lines need not fit anything.
func screenWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	width, _ := strconv.Atoi(os.Getenv("COLUMNS"))
	return max(width, 0)
}

// meter is a line of progress on stderr. A nil meter shows nothing.
type meter struct {
	mu    sync.Mutex
	next  time.Time // quick work shows no progress at all
	shown bool
	ended bool
}

func newMeter() *meter {
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return &meter{next: time.Now().Add(300 * time.Millisecond)}
}

// show takes a negative fraction where the total is not known.
func (m *meter) show(doing string, fraction float64, records int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended || time.Now().Before(m.next) {
		return
	}
	m.next, m.shown = time.Now().Add(100*time.Millisecond), true
	if fraction >= 0 {
		doing += fmt.Sprintf(" %.0f%%", 100*fraction)
	}
	fmt.Fprintf(os.Stderr, "\r%s, %s\x1b[K", doing, figure.Plural(records, "record"))
}

func (m *meter) clear() {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.shown && !m.ended {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	m.ended = true
}
