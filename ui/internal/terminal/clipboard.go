// Package terminal does what Bubble Tea does not: the clipboard, and restoring the terminal after a crash.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// The clipboard is reached with OSC 52, to which a terminal gives no answer. Only tmux's own buffer is certain.
const (
	toTerminal = "to the clipboard, if your terminal allows OSC 52"
	toTmux     = "to tmux's buffer, and to the clipboard if OSC 52 works"
)

// screenChunk is under the length at which GNU screen gives up on a sequence and prints the rest.
const screenChunk = 200

// Copy hands text to the user's clipboard, and says where it has gone, as far as that can be known.
func Copy(text string) (where string, err error) {
	sequence, term := ansi.SetSystemClipboard(text), os.Getenv("TERM")
	inTmux, inScreen := os.Getenv("TMUX") != "", os.Getenv("STY") != ""
	switch {
	case inScreen:
		send(ansi.ScreenPassthrough(sequence, screenChunk))
	case inTmux: // for set-clipboard on, should the command below fail
		send(sequence)
	case term == "linux":
		return "", errors.New("nothing was copied: the Linux console has no clipboard")
	case strings.HasPrefix(term, "screen"): // screen or tmux, beyond ssh or sudo
		if len(sequence) <= screenChunk {
			send(sequence)
		}
		send(ansi.ScreenPassthrough(sequence, screenChunk))
		return "to the clipboard, if screen or tmux passes OSC 52 on", nil
	default:
		send(sequence)
	}
	if !inTmux {
		return toTerminal, nil
	}
	// By default tmux ignores OSC 52 from a program. From 3.2 it sends its own when given -w.
	if loadBuffer(text, "-w") == nil {
		return toTmux, nil
	}
	if err := loadBuffer(text); err != nil {
		return "", fmt.Errorf("not copied, unless tmux has set-clipboard on: %w", err)
	}
	if !inScreen {
		send(ansi.TmuxPassthrough(sequence))
	}
	return toTmux, nil
}

// send is one write, which the file's lock keeps apart from the renderer's.
func send(sequence string) { os.Stdout.WriteString(sequence) }

func loadBuffer(text string, flags ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	tmux := exec.CommandContext(ctx, "tmux", append(append([]string{"load-buffer"}, flags...), "-")...)
	tmux.Stdin, tmux.WaitDelay = strings.NewReader(text), time.Second
	output, err := tmux.CombinedOutput()
	if complaint := strings.TrimSpace(string(output)); err != nil && complaint != "" {
		return errors.New(complaint)
	}
	return err
}
