package ui

import (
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
