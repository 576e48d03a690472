package export

import (
	"os/exec"
	"strings"
	"testing"

	"braid/model"
)

func TestShellRunsTheCommandAsItIs(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	query := model.And(model.Not(model.Text(`it's "$HOME" *`)), model.Term(model.KeyMinSeverity, "error"))
	view := View{Paths: []string{"pods", "-x", "-", "a b", "~/`c`", "é\x1b\n'\\\xff"}, Flags: []string{"--year=2024"}, Query: query}
	command := view.Command("export")
	got, err := exec.Command("bash", "-c", `braid() { printf '%s|' "$@"; }; `+command).Output()
	check(t, err)
	want := "export|--year=2024|-q|" + query.String() + "|./pods|./-x|-|a b|~/`c`|é\x1b\n'\\\xff|"
	if string(got) != want || strings.ContainsAny(command, "\x1b\n") {
		t.Errorf("%s\n got %q\nwant %q", command, got, want)
	}
}

func TestTheDemoIsMadeAgainForAnotherCommand(t *testing.T) {
	view := View{Paths: []string{"/gone"}, Flags: []string{"demo", "--seed=2"}, Query: model.Text("x")}
	if got, want := view.Command("findings"), "braid demo --seed=2 --format=jsonl | braid findings -q x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
