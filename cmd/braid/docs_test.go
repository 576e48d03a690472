package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"braid/index/demo"
	"braid/model/termtext"
)

// example is a command from the manual or from --help, and the lines that it is said to print.
type example struct {
	command string
	output  []string
}

// examples finds the lines that start with "braid " in sh fences, and with "$ braid " in console fences.
func examples(page string) (all []example) {
	var fence string
	var inOutput bool
	for line := range strings.SplitSeq(strings.ReplaceAll(page, "\\\n", " "), "\n") {
		line = strings.TrimSpace(line)
		switch language, isFence := strings.CutPrefix(line, "```"); {
		case isFence:
			fence, inOutput = language, false
		case fence == "sh" && strings.HasPrefix(line, "braid "):
			all = append(all, example{command: line})
		case fence == "console" && strings.HasPrefix(line, "$ "):
			if inOutput = strings.HasPrefix(line, "$ braid "); inOutput {
				all = append(all, example{command: line[len("$ "):]})
			}
		case inOutput:
			all[len(all)-1].output = append(all[len(all)-1].output, line)
		}
	}
	return all
}

// helpExamples is the examples of every --help, as a page.
func helpExamples(t *testing.T) string {
	root := newRoot()
	page := "```sh\n"
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Runnable() && cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		_, inTopic, _ := strings.Cut(cmd.Long, "Examples:\n")
		page += cmd.Example + "\n" + inTopic + "\n"
	}
	return page
}

// demoBundles writes the bundles that the examples name.
func demoBundles(t *testing.T) string {
	dir := t.TempDir()
	_, err := demo.Write(t.Context(), filepath.Join(dir, "must-gather"), demo.Options{})
	check(t, err)
	file, err := os.Create(filepath.Join(dir, "must-gather.tar.gz"))
	check(t, err)
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
	archive := tar.NewWriter(packed)
	check(t, errors.Join(archive.AddFS(os.DirFS(filepath.Join(dir, "must-gather"))), archive.Close(), packed.Close(), file.Close()))
	_, err = demo.Write(t.Context(), filepath.Join(dir, "healthy"), demo.Options{Healthy: true})
	check(t, err)
	return dir
}

func TestDocumentedCommandsRun(t *testing.T) {
	pages := map[string]string{"--help": helpExamples(t)}
	paths, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	for _, path := range append(paths, readme...) {
		text, err := os.ReadFile(path)
		check(t, err)
		pages[filepath.Base(path)] = string(text)
	}
	bundles := demoBundles(t)
	for name, page := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, bundle := range []string{"must-gather", "must-gather.tar.gz", "healthy"} {
				check(t, os.Symlink(filepath.Join(bundles, bundle), filepath.Join(dir, bundle)))
			}
			for _, e := range examples(page) {
				e.run(t, dir)
			}
		})
	}
}

var (
	otherTools = regexp.MustCompile(`(?:\||&&) *(jq|duckdb|less)\b`)
	ellipsis   = regexp.MustCompile(` ?(\\\.\\\.\\\.|…) ?`)
)

func (e example) run(t *testing.T, dir string) {
	for _, tool := range otherTools.FindAllStringSubmatch(e.command, -1) {
		if _, err := exec.LookPath(tool[1]); err != nil {
			t.Logf("not run, for want of %s: %s", tool[1], e.command)
			return
		}
	}
	cmd := command(t, dir, "sh", "-c", e.command)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 && e.output == nil {
		t.Errorf("%s\n%v\n%s", e.command, err, stderr.String())
		return
	}
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	got := oneLine(string(stdout) + stderr.String())
	for _, line := range e.output {
		if !regexp.MustCompile(ellipsis.ReplaceAllString(regexp.QuoteMeta(oneLine(line)), ".*")).MatchString(got) {
			t.Errorf("%s\ndoes not print: %s\nbut: %.2000s", e.command, line, got)
		}
	}
}

func TestManualListsEveryCommandAndFlag(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	check(t, err)
	root := newRoot()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.IsAvailableCommand() && !strings.Contains(string(page), cmd.CommandPath()+" ") {
			t.Errorf("it lacks %s", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !regexp.MustCompile("`--"+f.Name+"[` ]").Match(page) {
				t.Errorf("it lacks --%s of %s", f.Name, cmd.CommandPath())
			}
		})
	}
}

func TestFitsEightyColumns(t *testing.T) {
	dir := t.TempDir()
	_, err := demo.Write(t.Context(), dir, demo.Options{Size: 1})
	check(t, err)
	runs := []string{"stats .", "sources .", "pods .", "pods --story .", "patterns .", "findings .", "compare .", "top component,severity .", "top pod --of took .", "--help", "help queries"}
	for _, cmd := range newRoot().Commands() {
		if cmd.Runnable() {
			runs = append(runs, cmd.Name()+" --help")
		}
	}
	for _, args := range runs {
		cmd := command(t, dir, "braid", strings.Fields(args)...)
		cmd.Env = append(cmd.Env, "COLUMNS=80")
		out, err := cmd.Output()
		check(t, err)
		for line := range strings.SplitSeq(string(out), "\n") {
			// What is meant to be copied is never cut.
			if termtext.Width(line) > 80 && !strings.HasPrefix(line, "    query: ") && len(strings.Fields(line)) > 1 {
				t.Errorf("braid %s: %s", args, line)
				break
			}
		}
	}
}
