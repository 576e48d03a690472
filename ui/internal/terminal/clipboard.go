// Package terminal does what Bubble Tea does not: the clipboard, and restoring the terminal after a crash.
package terminal

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Copy puts text on the user's clipboard with OSC 52. The terminal does not say whether it took it.
func Copy(text string) {
	// One write, which the file's lock keeps apart from the renderer's.
	os.Stdout.WriteString(ansi.SetSystemClipboard(text))
	if os.Getenv("TMUX") == "" {
		return
	}
	// By default tmux ignores OSC 52 from a program, but sends its own when asked like this.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	tmux := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
	tmux.Stdin = strings.NewReader(text)
	tmux.Run()
}
