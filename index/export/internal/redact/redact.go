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

	"braid/model"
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

const standInPrefix = "redacted-"

// isSecret tells what can have any spelling from what has the shape of an address or a name.
func (k kind) isSecret() bool {
	return k == kindToken || k == kindPassword || k == kindKey || k == kindCustom
}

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
	kept     *Map       // nil unless other exports are to agree
	known    []spelling // what has been learned
	sorted   bool
}

// NewTable takes the bundle's node names, which show what its domains are, the user's own patterns, and a map or nil.
func NewTable(nodes []string, patterns []*regexp.Regexp, kept *Map) *Table {
	t := &Table{nodes: newNodeNames(nodes), patterns: patterns, standIns: map[value]string{}, counts: map[kind]int{}, kept: kept}
	if kept != nil {
		t.counts = kept.counts
	}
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
	fields    []model.Field
	recent    []uint64 // hashes of texts that have been learned
	learned   map[string]bool
}

// NewRedactor takes a function that returns once all text that comes earlier has been redacted.
func (t *Table) NewRedactor(awaitTurn func()) *Redactor {
	return &Redactor{table: t, awaitTurn: awaitTurn, scanner: scanner{nodes: &t.nodes, patterns: t.patterns},
		names: map[string]string{}, learned: map[string]bool{}}
}

// Text returns text with a stand-in for each value found in it.
func (r *Redactor) Text(text string) string { return r.replace(text, r.scanner.scan(text)) }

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
		standIn = t.assign(v)
		t.standIns[value{v.kind, strings.Clone(v.text)}] = standIn
	}
	return standIn
}

// assign gives a value the stand-in that the map has for it, or else the next number of its kind.
func (t *Table) assign(v value) string {
	if t.kept != nil {
		if standIn, ok := t.kept.standIns[v.stored()]; ok {
			return standIn
		}
	}
	t.counts[v.kind]++
	standIn := standInPrefix + string(v.kind) + "-" + strconv.Itoa(t.counts[v.kind])
	if t.kept != nil {
		t.kept.append(mapLine{StandIn: standIn, mapValue: v.stored()})
	}
	return standIn
}
