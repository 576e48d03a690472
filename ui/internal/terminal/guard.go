package terminal

import (
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"

	"github.com/charmbracelet/x/ansi"
)

// guardScript notes the terminal's modes, says that it is ready, and waits for the first line of a
// crash report, or for the end of its input. $1 is the sequence that leaves the explorer's screen.
const guardScript = `trap '' INT TERM HUP TTOU
modes=$(stty -g </dev/tty)
echo >&0
IFS= read -r reason
stty "$modes" </dev/tty
printf '%s%s\n' "$1" "$reason" >/dev/tty
exec cat >/dev/null`

const leaveScreen = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr + ansi.ResetModeBracketedPaste +
	ansi.ResetStyle + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor

// Guard has the terminal restored if the process dies before dismiss is called.
//
// A panic on a goroutine that does not recover, or a fatal error of the runtime, runs no deferred
// call anywhere, so only another process can clean up. The runtime copies its report to a socket
// that a small shell reads. The socket's buffer is as small as can be, so the dying process waits
// there until the terminal is restored, and the rest of its report lands on the ordinary screen.
// Where there is no shell, Guard does nothing.
func Guard() (dismiss func()) {
	syscall.ForkLock.RLock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return func() {}
	}
	syscall.SetsockoptInt(pair[0], syscall.SOL_SOCKET, syscall.SO_SNDBUF, 1)
	ours, theirs := os.NewFile(uintptr(pair[0]), "crash"), os.NewFile(uintptr(pair[1]), "guard")
	defer ours.Close()

	shell := exec.Command("/bin/sh", "-c", guardScript, "braid-guard", leaveScreen)
	shell.Stdin = theirs
	err = shell.Start()
	theirs.Close()
	if err != nil {
		return func() {}
	}
	ours.Read(make([]byte, 1))
	debug.SetCrashOutput(ours, debug.CrashOptions{})
	return func() {
		shell.Process.Kill()
		shell.Wait()
		debug.SetCrashOutput(nil, debug.CrashOptions{})
	}
}
