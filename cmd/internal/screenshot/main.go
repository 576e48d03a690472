// Screenshot runs the real explorer on the demo in tmux, presses some keys, and writes the screen as SVG.
//
//	screenshot [flags] TEXT [KEYS TEXT]...
//
// It waits until the screen shows the first TEXT, and after each KEYS (tmux's names, or words to type,
// separated by spaces) for the TEXT that follows.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

var (
	braid   = flag.String("braid", "bin/braid", "the `binary` to run")
	output  = flag.String("o", "docs/screenshot.svg", "the `file` to write")
	columns = flag.Int("columns", 140, "width of the terminal")
	rows    = flag.Int("rows", 38, "height of the terminal")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "screenshot:", err)
		os.Exit(1)
	}
}

func run(script []string) error {
	if len(script)%2 == 0 {
		return errors.New("the arguments are TEXT [KEYS TEXT]...: what to wait for at first, and after each batch of keys")
	}
	dir, err := os.MkdirTemp("", "braid-screenshot-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	t := tmux{dir}
	if _, err := t.run("new-session", "-d", "-x", strconv.Itoa(*columns), "-y", strconv.Itoa(*rows), *braid, "demo"); err != nil {
		return err
	}
	defer t.quit()

	screen, err := t.await(script[0])
	for i := 1; i < len(script) && err == nil; i += 2 {
		if _, err = t.run(append([]string{"send-keys"}, strings.Fields(script[i])...)...); err == nil {
			screen, err = t.await(script[i+1])
		}
	}
	if err != nil {
		return err
	}
	return os.WriteFile(*output, []byte(drawSVG(parseScreen(screen), *columns, *rows)), 0o666)
}

// tmux is a server of our own, whose folder is also the explorer's home: no setting or saved state comes into the picture.
type tmux struct{ dir string }

func (t tmux) run(args ...string) (string, error) {
	cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(t.dir, "socket")}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.dir, "LANG=C.UTF-8"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("tmux %s: %w: %s", args[0], err, out)
	}
	return string(out), nil
}

// quit lets the explorer save its state before its home is removed. The server ends with it.
func (t tmux) quit() {
	_, err := t.run("send-keys", "C-c")
	for tries := 0; err == nil && tries < 50; tries++ {
		time.Sleep(100 * time.Millisecond)
		_, err = t.run("has-session")
	}
	t.run("kill-server")
}

// await returns the screen, with its colours, once it shows text and has stopped changing.
func (t tmux) await(text string) (screen string, err error) {
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(300 * time.Millisecond) {
		before := screen
		if screen, err = t.run("capture-pane", "-p", "-e", "-N"); err != nil {
			return "", err
		}
		if screen == before && strings.Contains(sgr.ReplaceAllString(screen, ""), text) {
			return screen, nil
		}
	}
	return "", fmt.Errorf("the screen never showed %q:\n%s", text, sgr.ReplaceAllString(screen, ""))
}
