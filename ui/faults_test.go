package ui

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"braid/index"
)

var styleCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// fits checks that the frame is the size of the screen, and holds no control code but styles.
func (d *driver) fits(after any) {
	d.Helper()
	lines := strings.Split(styleCode.ReplaceAllString(d.View(), ""), "\n")
	for _, line := range lines {
		if len(lines) != d.height || ansi.StringWidth(line) > d.width || strings.ContainsFunc(line, unicode.IsControl) || strings.Contains(line, "\u202e") {
			d.Fatalf("after %q, %d lines with %q on a screen of %dx%d", after, len(lines), line, d.width, d.height)
		}
	}
}

func awkwardBundle(t *testing.T) string {
	const awkward = "日本語 e\u0301 👩‍🚀 \x1b]0;title\a \u009b2J \u202e \xff"
	return writeBundle(t, map[string]string{
		"ok.log":       counted(40) + kubelet("00:00:20", "other", 'E', `"Sync broke" `+web+` err="`+strings.Repeat(awkward, 9)+`"`),
		"名\x1b[2J.log": `{"ts":"2025-03-05T00:00:05Z","level":"fatal","logger":"a\u001bb","msg":"` + "日本" + `\u001b[2J\nmore","k\u0007":"v"}` + "\n",
		"undated.log":  "words with no time\n" + awkward + "\n",
	})
}

var everyScreen = [][]string{
	{}, {"z"}, {"v"}, {"v", "e", "A", "z"}, {"V", "comp", "Enter", "Enter"}, {"H", "Space", "]", "+"}, {"e", "Enter"}, {"G", "Enter"}, {"e", "L"},
	{"0"}, {"0", "G", "l", "z"}, {"6"}, {"2"}, {"2", "Space", "z"}, {"3"}, {"4"}, {"5"}, {"D"}, {"?"}, {"!"}, {"a", "日本 note", "Enter", "M"}, {"S"}, {"T"}, {"o"}, {"p"}, {"s"}, {"c"},
	{"F"}, {"F", "Enter"}, {"F", "Enter", "#"}, {"Z", "v", "d", "R"}, {"|"}, {"~"}, {"I", "日本 summary", "Enter", "0"}, {"I"}, {"2", "m"},
	{"f", "source:", "Tab", "Tab", "Tab"}, {"f", "(日本"}, {"f", "nothing", "Enter"}, {"/", "title", "Enter", "Y"},
}

func TestEveryScreenFitsEverySize(t *testing.T) {
	d := open(t, awkwardBundle(t))
	for _, keys := range everyScreen {
		d.resize(80, 24).keys(keys...)
		for _, size := range [][2]int{{1, 1}, {1, 9}, {2, 4}, {17, 7}, {40, 3}, {45, 20}, {80, 24}, {141, 33}, {250, 70}} {
			d.resize(size[0], size[1]).fits(keys)
		}
		d.keys("Esc", "Esc", "Esc", "U", "g")
	}
}

func TestRandomKeys(t *testing.T) {
	keys := append(strings.Split(`jkgGhlzeEwWxXnNtfvVopsciuUDPLMCHrAOJKT=-+[]<>m'"a/!?0123456`, ""),
		"Enter", "Enter", "Enter", "Esc", "Esc", "Esc", "Tab", "BTab", "Space", "Up", "Down", "PgUp", "PgDn", "C-a")
	for seed, bundle := range []string{awkwardBundle(t), clusterBundle(t), manyNodes(t)} {
		d, random := open(t, bundle), rand.New(rand.NewPCG(uint64(seed), 1))
		for range 1500 {
			var msg tea.Msg = keyMsg(keys[random.IntN(len(keys))])
			switch random.IntN(25) {
			case 0:
				msg = tea.WindowSizeMsg{Width: 1 + random.IntN(200), Height: 1 + random.IntN(50)}
			case 1:
				msg = tea.MouseMsg{X: random.IntN(d.width), Y: random.IntN(d.height), Button: tea.MouseButton(random.IntN(6))}
			}
			if d.Update(msg); random.IntN(2) == 0 { // else the next key may come before the work has ended
				d.settle()
			}
			d.fits(msg)
		}
	}
}

func TestFileShrinksWhileOpen(t *testing.T) {
	dir := writeBundle(t, map[string]string{"long.log": counted(2000), "safe.log": kubelet("00:00:01", "other", 'E', "survivor")})
	d := open(t, dir)
	if err := os.Truncate(filepath.Join(dir, "long.log"), 0); err != nil {
		t.Fatal(err)
	}
	d.keys("G").sees("long.log", "shrank", "! 1").keys("Enter").sees("shrank").keys("Esc", "/", "survivor", "Enter").on("survivor")
	t.Chdir(t.TempDir())
	d.keys("3", "2", "1", "S", "Enter").sees("Saved 1 record", "long.log")
}

func TestOpenErrorIsReturned(t *testing.T) {
	if err := open(t, filepath.Join(t.TempDir(), "absent")).stop(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

// trickle opens a file and a pipe that stays open, and waits for the first records.
func trickle(t *testing.T) (*driver, io.WriteCloser) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	r, w := io.Pipe()
	t.Cleanup(func() { w.Close() })
	d := start(t, Config{Paths: []string{writeBundle(t, map[string]string{"n.log": counted(50)}), "-"},
		Options: index.Options{Stdin: r, SpoolDir: t.TempDir()}})
	d.Update(keyMsg("jj"))
	return d.until("the first records", func() bool { return d.s.View != nil }), w
}

func TestKeysWorkWhileLoading(t *testing.T) {
	d, w := trickle(t)
	d.on("number 2.").Update(keyMsg("jm2"))
	d.sees("once the whole bundle is read").Update(keyMsg("1"))
	io.WriteString(w, kubelet("00:00:01", "late", 'I', "arrived last"))
	w.Close()
	d.settle().sees("arrived last", "51 records").on("◆00:00:03")
	if marks, _, _ := SavedMarks(d.s.View.Index); len(marks) != 1 {
		t.Errorf("saved marks: %v", marks)
	}
}

func TestOpenPickerGetsTheRestOfTheBundle(t *testing.T) {
	d, w := trickle(t)
	for _, key := range []string{"o", "Down", "Space"} {
		d.Update(keyMsg(key))
	}
	d.until("the tick", func() bool { return strings.Contains(d.text(), "✓ solo") }).sees("read so far")
	io.WriteString(w, kubelet("00:00:01", "late", 'I', "arrived last"))
	w.Close()
	d.settle().lacks("read so far").keys("late", "Space", "Enter").filteredBy("node:late,solo")
}

func TestEscStopsTheLoad(t *testing.T) {
	d, _ := trickle(t)
	d.Update(keyMsg("Esc"))
	d.sees("Stop reading").keys("y").sees("only part of the bundle").keys("G").on("number 49.").keys("3").on("number")
}

func TestEscCancelsASlowFilter(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	endless := func(ctx context.Context, _ *index.Index) (*index.Selection, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	d := start(t, Config{Paths: []string{smallBundle(t)}, Options: index.Options{Noise: endless}}).settle()
	d.Update(keyMsg("iG"))
	d.sees("filtering… Esc cancels").on("Goodbye").keys("Esc").sees("Cancelled", "14 records").lacks("is:noise")
}
