package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestALaterCommandYieldsToAPath(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("later", 0o700))
	check(t, os.Mkdir("stats", 0o700))
	for args, opensPath := range map[string]bool{
		"later":                  true,
		"later --severity error": true,
		"--node a later":         true,
		"later stats":            false,
		"later --json":           false,
		"later --help":           false,
		"absent":                 false,
		"stats":                  false,
		"":                       false,
	} {
		root := newRoot()
		root.AddCommand(&cobra.Command{Use: "later"}, &cobra.Command{Use: "absent"})
		if got := shadowedByPath(root, strings.Fields(args)) != nil; got != opensPath {
			t.Errorf("braid %s: opens the path: %t", args, got)
		}
	}
}
