package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// gracePeriod is how long a command may take to clean up. One that is blocked on a pipe never notices a signal.
const gracePeriod = 3 * time.Second

// interruption is the signal that ended a context.
type interruption syscall.Signal

var interruptions = map[syscall.Signal]string{
	syscall.SIGINT:  "interrupted",
	syscall.SIGTERM: "stopped by SIGTERM",
	syscall.SIGHUP:  "stopped by SIGHUP",
}

func (i interruption) Error() string { return interruptions[syscall.Signal(i)] }
func (i interruption) Unwrap() error { return context.Canceled }
func (i interruption) exitCode() int { return exitSignal + int(i) }

// withSignals returns a context that ends on a signal, so that files and the terminal are left in order.
func withSignals() context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe becomes an error of the write
	received := make(chan os.Signal, 1)
	for s := range interruptions {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup ignores it
			signal.Notify(received, s)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		cause := interruption((<-received).(syscall.Signal))
		cancel(cause)
		time.Sleep(gracePeriod)
		say(os.Stderr, cause.Error())
		os.Exit(cause.exitCode())
	}()
	return ctx
}
