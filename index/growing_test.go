package index

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
)

// longLog is several steps of the spool's growth, with records of many lines across each.
func longLog() string {
	var log strings.Builder
	for n := 0; log.Len() < 5<<20; n++ {
		fmt.Fprintf(&log, "2024-05-14T10:00:01.%09dZ E0514 10:00:01.000000 1 a.go:1] r%d pod=\"s/p%d\" %s\n", n, n, n%7, strings.Repeat("x", 400))
		log.WriteString(strings.Repeat("2024-05-14T10:00:01.000000000Z \tfurther\n", n%4))
	}
	return log.String()
}

// piped opens a pipe that gives head, and gives tail only once records of head have been shown.
func piped(t *testing.T, opts Options, head, tail string, otherPaths ...string) *Index {
	input, feed := io.Pipe()
	shown := make(chan struct{})
	show := sync.OnceFunc(func() { close(shown) })
	go func() {
		io.WriteString(feed, head)
		<-shown
		io.WriteString(feed, tail)
		feed.Close()
	}()
	defer input.Close()
	opts.Stdin, opts.pieceSize = input, 300<<10
	opts.OnSnapshot = func(ix *Index) {
		if query(t, ix, "r1").Len() > 0 {
			show()
		}
	}
	return openPaths(t, opts, append(otherPaths, "-")...)
}

func placesAndText(t *testing.T, ix *Index) string {
	var all strings.Builder
	for i, r := range recordsOf(t, ix.All()) {
		fmt.Fprintln(&all, r.Time, r.Line, r.Offset, r.Pod, len(r.Raw), ix.Anchor(Row(i)).Content)
	}
	return all.String()
}

func TestAPipeIsParsedWhileItIsStillOpen(t *testing.T) {
	log := longLog()
	got := piped(t, Options{}, log[:3<<20], log[3<<20:])
	if want := (files{"a.log": log}).open(t); placesAndText(t, got) != placesAndText(t, want) {
		t.Errorf("the pipe gives other records than the file: %d and %d", got.Len(), want.Len())
	}
}

func TestNothingIsKeptOfAPipeThatTurnsOutToBePastALimit(t *testing.T) {
	log := longLog()
	other := files{"kept.log": lines("2024-05-14T10:00:02Z INFO kept")}.write(t)
	ix := piped(t, Options{Max: []string{"unpacked-size=4MiB"}}, log[:3<<20], log[3<<20:], other)
	if expect(t, ix.All(), tag, "kept"); !ix.Partial() || len(ix.Pods()) != 0 {
		t.Errorf("pods %v, warnings %q", ix.Pods(), ix.Warnings())
	}
}
