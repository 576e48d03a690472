package ui

import (
	"strings"
	"testing"
)

func TestManualListsEveryKey(t *testing.T) {
	manual, d := read(t, "../docs/explorer.md"), open(t, smallBundle(t))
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
