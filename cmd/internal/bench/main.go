// Bench measures braid beside ripgrep, lnav, tar and its own first release, and prints the table of docs/performance.md.
//
// Machines differ and are seldom quiet, so most figures are ratios. Everything is measured in turn, once a round,
// after a round that only warms the page cache, and a figure is the median over the rounds.
//
// Run it from the repository's root, through make:
//
//	make bench
//	make bench BUNDLE=~/must-gather BENCHFLAGS='-rows stats,search -runs 9'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"braid/index"
	"braid/index/demo"
)

// bench holds the choices of one run, and what its rows share.
type bench struct {
	ctx        context.Context
	braid      string // the binary
	release    string // an earlier one
	bundle     string
	bigBundle  string // ten times the size
	mustGather string
	megabytes  int64
	runs       int
	scratch    string

	ripgrep, stats, statsMemory *measure
	index                       *index.Index // opened on first use
}

func main() {
	var b bench
	flag.StringVar(&b.braid, "braid", "bin/braid", "the `binary` to measure")
	flag.StringVar(&b.release, "release", "bin/braid-release", "the `binary` of a release, to compare with")
	flag.StringVar(&b.bundle, "bundle", "", "the `folder` to read (default: a generated demo)")
	flag.StringVar(&b.bigBundle, "big-bundle", "", "for the tenfold rows, a `folder` ten times the size of -bundle")
	flag.StringVar(&b.mustGather, "must-gather", "", "for the release rows, a real must-gather with its objects: a `folder` or an archive")
	flag.Int64Var(&b.megabytes, "mb", 1000, "size of the generated demo")
	flag.IntVar(&b.runs, "runs", 5, "rounds to take the median of")
	rows := flag.String("rows", "", "groups of rows, separated by commas: "+strings.Join(groupNames(), ", ")+" or all (default: all but tenfold)")
	skip := flag.String("skip", "", "groups of rows to leave out")
	profile := flag.String("profile", "", "print no table, but write a CPU profile of typical work to this `file`")
	flag.Parse()

	if err := b.run(*rows, *skip, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(rows, skip, profile string) (err error) {
	chosen, err := chooseGroups(rows, skip)
	switch {
	case err != nil:
		return err
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected %q: name a folder with -bundle", flag.Arg(0))
	case b.runs < 1 || b.megabytes < 1:
		return errors.New("-runs and -mb must be at least 1")
	case b.bundle != "" && b.bigBundle == "" && slices.ContainsFunc(chosen, func(g group) bool { return g.name == tenfold }):
		return errors.New("with -bundle, the tenfold rows need -big-bundle")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b.ctx = ctx
	if b.scratch, err = os.MkdirTemp("", "braid-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.bundle == "" {
		if b.bundle, err = b.generate(b.megabytes); err != nil {
			return err
		}
	}
	if b.bundle, err = filepath.Abs(b.bundle); err != nil {
		return err
	}
	if profile != "" {
		return b.writeProfile(profile)
	}
	return b.printTable(chosen)
}

func (b *bench) generate(megabytes int64) (dir string, err error) {
	progress("writing a demo of %d MB", megabytes)
	dir = filepath.Join(b.scratch, fmt.Sprint("demo-", megabytes))
	_, err = demo.Write(b.ctx, dir, demo.Options{Size: megabytes * 1e6})
	return dir, err
}

func (b *bench) printTable(chosen []group) error {
	about, err := b.describe()
	if err != nil {
		return err
	}
	rows := b.yardsticks()
	for _, g := range chosen {
		more, err := g.rows(b)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		rows = append(rows, more...)
	}
	if err := takeRounds(b.ctx, rows, b.runs); err != nil {
		return err
	}
	fmt.Print(about, "\n\n", markdown(rows))
	return nil
}

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
