package needle

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// automaton says whether ASCII text holds a match, at one table lookup a byte. Package regexp has no
// such engine, and takes twenty times as long over a log line. States are made as text reaches them.
type automaton struct {
	program *syntax.Prog
	next    []step // by state and then byte
	states  []dfaState
	byKey   map[string]step
}

// step is where a state's row of next starts, or one of the values below.
type step int32

const (
	unexplored step = -1 - iota
	matched
	gaveUp

	endOfText = utf8.RuneSelf
	rowLength = endOfText + 1
	// mostStates bounds the table at 2 MB. A regexp that needs more is left to package regexp.
	mostStates = 4000
)

type dfaState struct {
	threads []uint32 // instructions, before empty-width ones are followed
	before  rune     // of the same class as the last character, for ^ and \b
}

func newAutomaton(program *syntax.Prog) *automaton {
	a := &automaton{program: program, byKey: map[string]step{}}
	a.state(nil, -1)
	return a
}

// match fails, with ok false, on other text than ASCII or when it runs out of states.
func (a *automaton) match(text []byte) (found, ok bool) {
	at, next := step(0), a.next
	for _, c := range text {
		if c >= utf8.RuneSelf {
			return false, false
		}
		to := next[at+step(c)]
		if to < 0 {
			if to, next = a.explore(at, rune(c)), a.next; to < 0 {
				return to == matched, to == matched
			}
		}
		at = to
	}
	to := a.explore(at, endOfText)
	return to == matched, to != gaveUp
}

func (a *automaton) explore(from step, c rune) step {
	if a.next[from+step(c)] == unexplored {
		to := a.follow(a.states[from/rowLength], c)
		a.next[from+step(c)] = to
	}
	return a.next[from+step(c)]
}

func (a *automaton) follow(from dfaState, c rune) step {
	if c == endOfText {
		c = -1
	}
	context := syntax.EmptyOpContext(from.before, c)
	var threads []uint32
	seen := make([]bool, len(a.program.Inst))
	for open := append(slices.Clone(from.threads), uint32(a.program.Start)); len(open) > 0; {
		pc := open[len(open)-1]
		if open = open[:len(open)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &a.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return matched
		case syntax.InstAlt, syntax.InstAltMatch:
			open = append(open, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			open = append(open, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				open = append(open, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(c) {
				threads = append(threads, inst.Out)
			}
		}
	}
	switch {
	case syntax.IsWordChar(c):
		c = 'a'
	case c != '\n':
		c = ' '
	}
	slices.Sort(threads)
	return a.state(slices.Compact(threads), c)
}

func (a *automaton) state(threads []uint32, before rune) step {
	key := []byte{byte(before)}
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	at, ok := a.byKey[string(key)]
	if ok {
		return at
	}
	if len(a.states) == mostStates {
		return gaveUp
	}
	at = step(len(a.next))
	a.byKey[string(key)], a.states = at, append(a.states, dfaState{threads, before})
	a.next = append(a.next, slices.Repeat([]step{unexplored}, rowLength)...)
	return at
}
