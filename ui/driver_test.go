package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// driver is a user at an explorer that runs in this process, without a terminal.
type driver struct {
	testing.TB
	*app
	copied  string
	stopped bool
}

// start opens an explorer without waiting for the bundle.
func start(t testing.TB, cfg Config) *driver {
	t.Helper()
	a, err := newApp(cfg)
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{TB: t, app: a}
	a.s.Clipboard = func(text string) (string, error) {
		d.copied = text
		return "for the test", nil
	}
	t.Cleanup(func() { d.stop() })
	a.Update(tea.WindowSizeMsg{Width: 120, Height: 30})
	return d
}

// reopen opens an explorer on the state that earlier ones of the test have saved.
func reopen(t testing.TB, paths ...string) *driver {
	t.Helper()
	return start(t, Config{Paths: paths}).settle()
}

// open opens an explorer with no saved state.
func open(t testing.TB, paths ...string) *driver {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return reopen(t, paths...)
}

func (d *driver) stop() error {
	if d.stopped {
		return nil
	}
	d.stopped = true
	return d.close()
}

// until delivers background work until the condition holds.
func (d *driver) until(what string, holds func() bool) *driver {
	d.Helper()
	for deadline := time.After(2 * time.Minute); !holds(); {
		select {
		case <-d.s.Jobs.Wake():
			d.Update(wakeMsg{})
		case <-deadline:
			d.Fatalf("never saw %s on\n%s", what, d.text())
		}
	}
	return d
}

func (d *driver) settle() *driver {
	d.Helper()
	return d.until("the work end", func() bool { return d.loader.done && d.s.Jobs.Idle() })
}

func (d *driver) resize(width, height int) *driver {
	d.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return d.settle()
}

var namedKeys = map[string]tea.KeyType{
	"Enter": tea.KeyEnter, "Esc": tea.KeyEsc, "Tab": tea.KeyTab, "BTab": tea.KeyShiftTab,
	"Up": tea.KeyUp, "Down": tea.KeyDown, "Left": tea.KeyLeft, "Right": tea.KeyRight, "PgUp": tea.KeyPgUp, "PgDn": tea.KeyPgDown,
	"C-a": tea.KeyCtrlA, "C-c": tea.KeyCtrlC, "C-u": tea.KeyCtrlU, "C-y": tea.KeyCtrlY,
}

// keyMsg is a named key, or else text that is typed so fast that it comes as one message.
func keyMsg(key string) tea.KeyMsg {
	if key == "Space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	if named, ok := namedKeys[key]; ok {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(key)}
}

// keys presses each key, and waits for what it starts.
func (d *driver) keys(keys ...string) *driver {
	d.Helper()
	for _, key := range keys {
		d.Update(keyMsg(key))
		d.settle()
	}
	return d
}

func (d *driver) filter(query string) *driver {
	d.Helper()
	return d.keys("f", "C-u", query, "Enter")
}

func (d *driver) text() string { return ansi.Strip(d.View()) }

// verdictLine quotes the first finding, and so a record's words, whatever the filter.
var verdictLine = regexp.MustCompile(`(?m)^.* 0 overview $`)

// body is the text without the timeline's verdict.
func (d *driver) body() string { return verdictLine.ReplaceAllString(d.text(), "") }

func (d *driver) sees(texts ...string) *driver {
	d.Helper()
	for _, text := range texts {
		if !strings.Contains(d.text(), text) {
			d.Fatalf("%q is not on\n%s", text, d.text())
		}
	}
	return d
}

// lacks checks the body.
func (d *driver) lacks(texts ...string) *driver {
	d.Helper()
	for _, text := range texts {
		if strings.Contains(d.body(), text) {
			d.Fatalf("%q is on\n%s", text, d.text())
		}
	}
	return d
}

// find returns the cell and the line at which text first stands in the body.
func (d *driver) find(text string) (x, y int) {
	d.Helper()
	before, _, found := strings.Cut(d.body(), text)
	if !found {
		d.Fatalf("%q is not on\n%s", text, d.text())
	}
	return ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n")
}

var cursorLine = regexp.MustCompile(`(?m)^│?▶.*`)

// on checks that the cursor's line, in the dialog if one is open, holds the text.
func (d *driver) on(text string) *driver {
	d.Helper()
	if bars := cursorLine.FindAllString(d.text(), -1); len(bars) == 0 || !strings.Contains(bars[len(bars)-1], text) {
		d.Fatalf("the cursor is not on %q in\n%s", text, d.text())
	}
	return d
}

func (d *driver) filteredBy(query string) *driver {
	d.Helper()
	if got := d.s.View.Query.String(); got != query {
		d.Fatalf("the filter is %q, want %q", got, query)
	}
	return d
}

// kubelet writes a journal line of 2025-03-04.
func kubelet(clock, node string, severity byte, message string) string {
	return fmt.Sprintf("2025-03-04T%s.000000+00:00 %s kubelet[70]: %c0304 %s.000000      70 sync.go:12] %s\n", clock, node, severity, clock, message)
}

func writeBundle(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const (
	webUID = "11111111-aaaa-4aaa-8aaa-111111111111"
	dbUID  = "22222222-bbbb-4bbb-8bbb-222222222222"
	web    = `pod="shop/web" podUID="` + webUID + `"`
	db     = `pod="shop/db" podUID="` + dbUID + `"`
)

// smallBundle has 14 records on three nodes, of which master-0 boots ten minutes late.
func smallBundle(t testing.TB) string {
	return writeBundle(t, map[string]string{
		"a.log": kubelet("10:10:00", "lab-x7-master-0", 'I', `"Booting"`) +
			kubelet("10:10:02", "lab-x7-master-0", 'I', `"Third is ready"`) +
			kubelet("10:12:00", "lab-x7-master-0", 'W', `"Clock drifts"`),
		"b.log": kubelet("10:00:00", "lab-x7-master-1", 'I', `"Booting"`) +
			kubelet("10:00:03", "lab-x7-master-1", 'I', `"Second is ready"`) +
			kubelet("10:01:00", "lab-x7-master-1", 'I', `"SyncLoop ADD" source="api" pods=["shop/web"]`) +
			kubelet("10:01:05", "lab-x7-master-1", 'E', `"Sync broke" `+web+` err="disk \"sda\" is full" spec={"size":{"gigabytes":5}}`) +
			kubelet("10:01:10", "lab-x7-master-1", 'E', `"Sync broke" `+web+` err="disk \"sda\" is full" spec={"size":{"gigabytes":5}}`) +
			kubelet("10:20:00", "lab-x7-master-1", 'I', `"Goodbye"`),
		"c.log": kubelet("10:00:01", "lab-x7-master-2", 'I', `"Booting"`) +
			kubelet("10:00:02", "lab-x7-master-2", 'I', `"First is ready"`) +
			kubelet("10:05:00", "lab-x7-master-2", 'W', `"Volume is slow" `+db),
		"d.log": kubelet("10:11:00", "lab-x7-master-2", 'E', `"Lease lost" holder="nobody"`) +
			kubelet("10:19:00", "lab-x7-master-2", 'I', `"Lease regained"`),
	})
}

// counted is a log of n records, a second apart, that say their numbers.
func counted(n int) string {
	var log strings.Builder
	for i := range n {
		log.WriteString(kubelet(time.Time{}.Add(time.Duration(i)*time.Second).Format(time.TimeOnly), "solo", 'I', fmt.Sprintf("number %d.", i)))
	}
	return log.String()
}
