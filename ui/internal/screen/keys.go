package screen

import (
	"slices"
	"strings"
)

// Binding ties keys to an action. Help and hints are made from bindings, so they cannot drift.
type Binding struct {
	Help string
	Hint string // a word or two for the last line; most bindings have none

	forward, back []string
	do            func(key, step int)
	backFirst     bool // the keys are named in that order
	choice        bool
}

// Bind makes a binding. Keys are Bubble Tea's names with spaces between them, and "space".
func Bind(keys, help string, do func()) Binding {
	return Pair(keys, "", help, func(int) { do() })
}

// Pair makes a binding for an action with two directions: step is 1 for the forward keys, and -1 for the others.
func Pair(forward, back, help string, do func(step int)) Binding {
	return Binding{Help: help, forward: strings.Fields(forward), back: strings.Fields(back), do: func(_, step int) { do(step) }}
}

// Between is Pair for keys that people name with the backward one first, such as "h l" and "[ ]".
func Between(back, forward, help string, do func(step int)) Binding {
	b := Pair(forward, back, help, do)
	b.backFirst = true
	return b
}

// Choice makes a binding of several keys, whose action takes the place of the one that was pressed.
func Choice(keys []string, help string, do func(i int)) Binding {
	return Binding{Help: help, forward: keys, choice: true, do: func(i, _ int) { do(i) }}
}

// IsChoice reports whether each key does something else, so that none may stand for the others.
func (b Binding) IsChoice() bool { return b.choice }

// Hinted returns b with a hint.
func (b Binding) Hinted(hint string) Binding {
	b.Hint = hint
	return b
}

var keyLabels = map[string]string{
	"up": "↑", "down": "↓", "left": "←", "right": "→", "pgup": "PgUp", "pgdown": "PgDn", "home": "Home", "end": "End",
	"enter": "Enter", "esc": "Esc", "tab": "Tab", "shift+tab": "Shift-Tab", "space": "Space",
}

func label(key string) string {
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok {
		return "Ctrl-" + strings.ToUpper(letter)
	}
	if name, ok := keyLabels[key]; ok {
		return name
	}
	return key
}

// Labels are the keys as a person writes them: each key, then its opposite.
func (b Binding) Labels() []string {
	var labels []string
	for i, key := range b.forward {
		pair := []string{label(key)}
		if i < len(b.back) {
			pair = append(pair, label(b.back[i]))
		}
		if b.backFirst {
			slices.Reverse(pair)
		}
		labels = append(labels, pair...)
	}
	return labels
}

// HintKeys is the first key, and its opposite unless that is the same with Shift.
func (b Binding) HintKeys() string {
	if len(b.back) == 0 || b.back[0] == strings.ToUpper(b.forward[0]) || b.back[0] == "shift+"+b.forward[0] {
		return label(b.forward[0])
	}
	return strings.Join(b.Labels()[:2], "/")
}

// Keymap is a group of bindings, as help lists it.
type Keymap struct {
	Title    string
	Bindings []Binding
}

// Press does what the key is bound to, if anything.
func Press(key string, keymaps ...Keymap) {
	if key == " " {
		key = "space"
	}
	for _, keymap := range keymaps {
		for _, b := range keymap.Bindings {
			if i := slices.Index(b.forward, key); i >= 0 {
				b.do(i, 1)
				return
			}
			if i := slices.Index(b.back, key); i >= 0 {
				b.do(i, -1)
				return
			}
		}
	}
}

// Far is a move that reaches the end of any list.
const Far = 1 << 40

// Movement is the keys that move through any list.
func Movement(move, page func(n int)) Keymap {
	return Keymap{"Move", []Binding{
		Pair("j down", "k up", "down, up", move),
		Pair("pgdown ctrl+f", "pgup ctrl+b", "a page down, up", page),
		Between("g home", "G end", "to the start, the end", func(step int) { move(step * Far) }),
	}}
}
