package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// stages lists the packages in the order in which data flows. A folder stands for all that is under it,
// unless that has an entry of its own. A package may import its own stage and those above it.
var stages = [][]string{
	{"model"},
	{"index/internal"}, // leaves, and what reads bytes: format, objects, pods, fields
	{"index/internal/bundle"},
	{"index/internal/ingest"},
	{"index/internal/columns"},
	{"index/internal/resolve", "index/internal/aggregate"},
	{"index/internal/match", "index/internal/cache"},
	{"index", "index/demo"},
	{"index/analyze"},
	{"index/export"},
	{"index/casefile"},
	{"ui", "cmd/internal/report"},
	{"cmd"},
}

// stageOf returns the stage of the longest entry that a package is in or under.
func stageOf(pkg string) (stage int) {
	longest := ""
	for n, folders := range stages {
		for _, folder := range folders {
			if strings.HasPrefix(pkg+"/", "braid/"+folder+"/") && len(folder) > len(longest) {
				stage, longest = n, folder
			}
		}
	}
	return stage
}

func TestImportsFollowTheFlowOfData(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "braid/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		pkg := words[0]
		for _, imported := range words[1:] {
			isUI := strings.HasPrefix(imported, "github.com/charmbracelet/bubble") || strings.HasPrefix(imported, "github.com/charmbracelet/lipgloss")
			switch {
			case strings.HasPrefix(imported, "braid/") && stageOf(imported) > stageOf(pkg):
				t.Errorf("%s imports %s, which is a later stage", pkg, imported)
			case isUI && !strings.HasPrefix(pkg, "braid/ui"):
				t.Errorf("%s imports %s, which is for ui alone", pkg, imported)
			case stageOf(pkg) == 0 && slices.Contains([]string{"os", "net", "io/fs"}, imported):
				t.Errorf("%s imports %s, but the vocabulary does no I/O", pkg, imported)
			}
		}
	}
}
