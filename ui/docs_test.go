package ui

import (
	"regexp"
	"strings"
	"testing"
)

func TestManualListsEveryKey(t *testing.T) {
	manual, d := read(t, "../docs/explorer.md")+read(t, "../docs/fields.md")+read(t, "../docs/compare.md")+read(t, "../docs/case.md"), open(t, smallBundle(t))
	keymaps := d.timeline.AllKeys()
	for _, keys := range everyScreen {
		keymaps = append(keymaps, d.keys(keys...).keymaps()...)
		d.keys("Esc", "Esc", "Esc", "U", "g")
	}
	for _, keymap := range keymaps {
		for _, binding := range keymap.Bindings {
			for _, key := range binding.Labels() {
				if !strings.Contains(manual, "`"+key+"`") {
					t.Fatalf("the manual lacks %s (%s: %s)", key, keymap.Title, binding.Help)
				}
			}
		}
	}
}

func TestKeysAreNamedInTheUsualOrder(t *testing.T) {
	d := open(t, smallBundle(t)).resize(200, 50)
	d.keys("?").sees("j k ↓ ↑", "g G Home End", "h l ← →", "[ ]  previous, next", "e E  next, previous", "0–6 ")
	d.keys("Esc", "Enter").sees("J/K record").keys("Esc", "H").sees("h/l move").keys("!").sees("no warning")
}

var (
	walkthroughStep = regexp.MustCompile("(?m)^\\| (`.*`) \\| (.*) \\|$")
	quoted          = regexp.MustCompile("`([^`]+)`")
)

// In the walkthrough's tables, what is quoted on the left is pressed or typed, and what is quoted on the right is then on the screen.
func TestTheWalkthroughIsTrue(t *testing.T) {
	steps, bundle := walkthroughStep.FindAllStringSubmatch(read(t, "../docs/walkthrough.md"), -1), demoBundle(t, 0)
	if len(steps) == 0 {
		t.Fatal("the walkthrough has no steps")
	}
	arrows := strings.NewReplacer("↓", "Down", "←", "Left")
	for _, size := range [][2]int{{80, 24}, {200, 50}} {
		t.Chdir(t.TempDir())
		d := open(t, bundle).resize(size[0], size[1])
		for _, step := range steps {
			for _, key := range quoted.FindAllStringSubmatch(step[1], -1) {
				d.keys(arrows.Replace(key[1]))
			}
			for _, seen := range quoted.FindAllStringSubmatch(step[2], -1) {
				if !strings.Contains(d.words(), seen[1]) {
					t.Fatalf("after %s, %q is not on\n%s", step[1], seen[1], d.text())
				}
			}
		}
	}
}
