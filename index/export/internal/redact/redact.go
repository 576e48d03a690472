// Package redact replaces addresses, names and secrets in log text with numbered stand-ins.
//
// Stand-ins are numbered in the order in which values first appear, so they say nothing about the
// value, as a hash of an IPv4 address would. To keep that order on many cores, a Redactor that
// meets a new value first waits until all earlier text has been redacted.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// kind is the middle of a stand-in: redacted-ip-3.
type kind string

const (
	kindIP       kind = "ip"
	kindLoopback kind = "loopback"
	kindMAC      kind = "mac"
	kindDomain   kind = "domain"
	kindEmail    kind = "email"
	kindToken    kind = "token"
	kindPassword kind = "password"
	kindKey      kind = "key"
	kindCustom   kind = "text"
)

// value is something to hide, in the one spelling that all its spellings share.
type value struct {
	kind kind
	text string
}

// match is a value and the bytes that spell it.
type match struct {
	start, end int
	value
}

// Table holds the stand-ins of one export. It is safe for concurrent use.
type Table struct {
	nodes    nodeNames
	patterns []*regexp.Regexp

	mu       sync.RWMutex
	standIns map[value]string
	counts   map[kind]int
}

// NewTable takes the bundle's node names, which show what its domains are, and the user's own patterns.
func NewTable(nodes []string, patterns []*regexp.Regexp) *Table {
	t := &Table{nodes: newNodeNames(nodes), patterns: patterns, standIns: map[value]string{}, counts: map[kind]int{}}
	r := t.NewRedactor(func() {})
	for _, node := range nodes { // so that nodes have the same numbers in every slice of a bundle
		r.Text(node)
	}
	return t
}

// Redactor redacts text for one goroutine.
type Redactor struct {
	table     *Table
	awaitTurn func()
	scanner   scanner
	inMessage []match           // of the record at hand
	names     map[string]string // redacted already: nodes, pods and sources recur in every record
}

// NewRedactor takes a function that returns once all text that comes earlier has been redacted.
func (t *Table) NewRedactor(awaitTurn func()) *Redactor {
	return &Redactor{table: t, awaitTurn: awaitTurn, scanner: scanner{nodes: &t.nodes}, names: map[string]string{}}
}

// Text returns text with a stand-in for each value found in it.
func (r *Redactor) Text(text string) string { return r.replace(text, r.find(text)) }

// find returns matches that hold until the next call.
func (r *Redactor) find(text string) []match {
	matches := r.scanner.scan(text)
	for _, pattern := range r.table.patterns {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if len(at) > 2 && at[2] >= 0 {
				at = at[2:]
			}
			if at[0] < at[1] {
				matches = append(matches, match{at[0], at[1], value{kindCustom, text[at[0]:at[1]]}})
			}
		}
	}
	return matches
}

func (r *Redactor) replace(text string, matches []match) string {
	if len(matches) == 0 {
		return text
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	out.Grow(len(text) + 16*len(matches))
	end := 0
	for _, m := range matches {
		if m.end <= end {
			continue
		}
		out.WriteString(text[end:max(end, m.start)]) // of two that overlap, no part of either shows
		out.WriteString(r.standIn(m.value))
		end = m.end
	}
	out.WriteString(text[end:])
	return out.String()
}

func (r *Redactor) standIn(v value) string {
	t := r.table
	t.mu.RLock()
	standIn, ok := t.standIns[v]
	t.mu.RUnlock()
	if ok {
		return standIn
	}
	r.awaitTurn()
	t.mu.Lock()
	defer t.mu.Unlock()
	if standIn, ok = t.standIns[v]; !ok {
		t.counts[v.kind]++
		standIn = "redacted-" + string(v.kind) + "-" + strconv.Itoa(t.counts[v.kind])
		t.standIns[value{v.kind, strings.Clone(v.text)}] = standIn
	}
	return standIn
}
