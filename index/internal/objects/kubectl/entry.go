package kubectl

import (
	"slices"
	"strings"
)

// entry is a line of a description, with those that are indented under it. A nil entry is empty.
type entry struct {
	line
	key, value string // the key is "" for a line that has none, and the value is then all of it
	children   []*entry
	isName     bool // of a container or a volume, as the key on the next line shows
}

func newEntry(l line) *entry {
	e := &entry{line: l}
	e.key, e.value = l.field()
	if isQuotaHeader(l) {
		e.key = quotaKey
	}
	return e
}

// child gives the first entry under e that has a key, or nil.
func (e *entry) child(key string) *entry {
	if i := slices.IndexFunc(e.entries(), func(c *entry) bool { return c.key == key }); i >= 0 {
		return e.children[i]
	}
	return nil
}

func (e *entry) entries() []*entry {
	if e == nil {
		return nil
	}
	return e.children
}

func (e *entry) has(key string) bool { return e.child(key) != nil }

// own is the value on the line of a key.
func (e *entry) own(key string) string {
	if c := e.child(key); c != nil {
		return c.value
	}
	return ""
}

// get is the value of a key with the lines that continue it, as labels and tolerations have them.
func (e *entry) get(key string) string {
	values := []string{e.own(key)}
	for _, l := range e.child(key).lines() {
		values = append(values, l.text)
	}
	return strings.TrimSpace(strings.Join(values, "\n"))
}

// lines gives every line under e, however deep.
func (e *entry) lines() (all []line) {
	for _, c := range e.entries() {
		all = append(append(all, c.line), c.lines()...)
	}
	return all
}

// pairs gives the keys and values under e, such as a container's limits.
func (e *entry) pairs() value {
	pairs := mapping{}
	for _, c := range e.entries() {
		if c.key != "" {
			pairs[c.key] = text(c.value)
		}
	}
	return unlessEmpty(pairs)
}

// deepestEntry bounds recursion. A custom resource's managed fields nest some 15 deep.
const deepestEntry = 64

// nest puts each entry under the nearest one before it that holds it, by its indent or, where all indents were lost, by its key.
func nest(entries []*entry, base int) *entry {
	isFlat := !slices.ContainsFunc(entries, func(e *entry) bool { return e.indent > base })
	open := []*entry{{}}
	for i, e := range entries {
		e.isName = e.key != "" && e.value == "" && !isCapitalised(e.key) && i+1 < len(entries) && slices.Contains(firstKeys, entries[i+1].key)
		// The rest of a line that a terminal wrapped, or an ellipsis, stands at the margin but closes nothing.
		if !isFlat && len(open) > 2 && e.indent <= base && !isCapitalised(e.key) && !slices.Contains(headings, e.text) {
			continue
		}
		for len(open) > deepestEntry || len(open) > 1 && !holds(open, e, isFlat) {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.children = append(parent.children, e)
		open = append(open, e)
	}
	return open[0]
}

// holds reports whether e belongs under the innermost open entry.
func holds(open []*entry, e *entry, isFlat bool) bool {
	parent, grandparent := open[len(open)-1], open[len(open)-2]
	if isFlat {
		return holdsByKey(grandparent, parent, e)
	}
	return e.indent > max(parent.indent, open[1].indent)
}
