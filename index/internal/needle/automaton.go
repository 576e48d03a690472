package needle

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// automaton says whether text holds a match, at one table lookup a byte. Package regexp has no
// such engine, and takes twenty times as long over a log line. States are made as text reaches them.
type automaton struct {
	program *syntax.Prog
	next    []step // by state and then ASCII character
	wide    map[wideEdge]step
	states  []dfaState
	byKey   map[string]step
}

// step is where a state's row of next starts, or one of the values below.
type step int32

const (
	unexplored step = -1 - iota
	matched
	gaveUp

	endOfText = -1 // it has the last place in a row
	rowLength = utf8.RuneSelf + 1
	// mostStates bounds the table at 2 MB. A regexp that needs more is left to package regexp.
	mostStates = 4000
)

type wideEdge struct {
	from step
	c    rune
}

type dfaState struct {
	threads []uint32 // instructions, before empty-width ones are followed
	before  rune     // of the same class as the last character, for ^ and \b
}

func newAutomaton(program *syntax.Prog) *automaton {
	a := &automaton{program: program, wide: map[wideEdge]step{}, byKey: map[string]step{}}
	a.state(nil, endOfText)
	return a
}

// match fails, with ok false, when it runs out of states.
func (a *automaton) match(text []byte) (found, ok bool) {
	at, next := step(0), a.next
	for i := 0; i < len(text); i++ {
		if c := text[i]; c < utf8.RuneSelf && next[at+step(c)] >= 0 {
			at = next[at+step(c)]
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if at = a.explore(at, r); at < 0 {
			return at == matched, at == matched
		}
		next, i = a.next, i+size-1
	}
	at = a.explore(at, endOfText)
	return at == matched, at != gaveUp
}

func (a *automaton) explore(from step, c rune) step {
	if c < utf8.RuneSelf {
		slot := from + step(c+rowLength)%rowLength
		if a.next[slot] == unexplored {
			to := a.follow(a.states[from/rowLength], c)
			a.next[slot] = to
		}
		return a.next[slot]
	}
	to, ok := a.wide[wideEdge{from, c}]
	if !ok {
		to = a.follow(a.states[from/rowLength], c)
		a.wide[wideEdge{from, c}] = to
	}
	return to
}

func (a *automaton) follow(from dfaState, c rune) step {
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
