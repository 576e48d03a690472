package kubectl

import (
	"maps"
	"slices"
	"strings"
)

// shape is what a column's values look like. It tells rows from prose, and cuts a row whose alignment is lost.
type shape struct {
	pattern  string // without groups
	whole    lazyRegexp
	optional bool
	yields   bool // a lone value that would fit a later column too is that column's
}

func required(pattern string) shape {
	return shape{pattern: pattern, whole: lazily(`^(?:` + pattern + `)$`)}
}

func optional(pattern string) shape {
	s := required(pattern)
	s.optional = true
	return s
}

func yielding(pattern string) shape {
	s := optional(pattern)
	s.yields = true
	return s
}

// anyWord is for the columns that have no shape of their own. Where the row is aligned, they can hold anything.
var anyWord = shape{pattern: `\S+`}

func (s shape) fits(value string) bool {
	return s.whole == nil || value == "" && s.optional || s.whole().MatchString(value)
}

const (
	agePattern      = `(?:(?:\d+[ydhms])+|<unknown>|<invalid>)`
	datePattern     = `[A-Z][a-z]{2}, +\d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d [-+]\d{4}|\d{4}-\d\d-\d\dT\S+`
	namePattern     = `[A-Za-z0-9][\w.:@-]*`
	statusPattern   = `True|False|Unknown`
	quantityPattern = `\d[\d.]*[A-Za-z]{0,2}`
)

var objectName = lazily(`^` + namePattern + `$`)

// objectShapes are for the tables of `get`.
var objectShapes = map[string]shape{
	"NAMESPACE":         optional(`[a-z0-9][a-z0-9-]*`),
	"NAME":              required(`(?:[a-z][a-z0-9.-]*/)?` + namePattern + `(?: \(default\))?`),
	"AGE":               required(agePattern),
	"RESTARTS":          required(`\d+(?: \(\S+ ago\))?`),
	"NOMINATED NODE":    optional(`\S+`),
	"READINESS GATES":   optional(`\S+`),
	"OS-IMAGE":          optional(`.+`),
	"SCHEDULE":          required(`.+?`),
	"DURATION":          optional(agePattern + `|<none>|\S+s`),
	"ADDRESS":           optional(`\S*[.:]\S*|localhost|<none>`),
	"PORTS":             {pattern: `\S+(?:, \d+)?`},
	"ENDPOINTS":         optional(`\S+(?: \+ \d+ more\.\.\.)?`),
	"TARGETS":           optional(`.+?`),
	"VOLUME":            yielding(`[a-z0-9]\S*`),
	"CAPACITY":          optional(quantityPattern),
	"ACCESS MODES":      optional(`R[A-Z,]+`),
	"CLAIM":             optional(`\S+/\S+`),
	"STORAGECLASS":      optional(`[a-z0-9]\S*|<none>`),
	"REASON":            optional(`\S.*?`),
	"SINCE":             optional(agePattern),
	"MESSAGE":           optional(`.+`),
	"ERROR":             optional(`.+`),
	"REQUEST":           optional(`(?:[\w./-]+: \S+ ?)+?`),
	"LIMIT":             optional(`limits\..+`),
	"REQUESTEDDURATION": optional(`\S+`),
}

// operatorShapes are for OpenShift's operators and its version, which leave empty what they have not reported yet.
var operatorShapes = withShapes(objectShapes, map[string]shape{
	"VERSION":     optional(`v?\d\S*`),
	"AVAILABLE":   optional(statusPattern),
	"PROGRESSING": optional(statusPattern),
	"DEGRADED":    optional(statusPattern),
	"STATUS":      optional(`.+`),
})

var eventSource = optional(`\{[^}]*\}|[a-z][\w./-]*(?:, \S+)?`)

// eventShapes are for the events of `get` and `describe`.
var eventShapes = map[string]shape{
	"NAMESPACE":     objectShapes["NAMESPACE"],
	"AGE":           required(agePattern + `(?: +\(x\d+ over \S+\))?`),
	"LAST SEEN":     required(agePattern + `(?: +\(x\d+ over \S+\))?|` + datePattern),
	"FIRST SEEN":    required(agePattern + `|` + datePattern),
	"COUNT":         required(`\d+|<none>`),
	"TYPE":          required(`Normal|Warning|Error|Info`),
	"REASON":        optional(`\S+(?: \S+)*?`),
	"OBJECT":        required(`[A-Za-z][\w.]*(?:/\S*)?`),
	"SUBOBJECT":     optional(`spec\.\S+`),
	"SUBOBJECTPATH": optional(`spec\.\S+`),
	"FROM":          eventSource,
	"SOURCE":        eventSource,
	"MESSAGE":       optional(`.+`),
}

// conditionShapes are for the conditions in a description.
var conditionShapes = map[string]shape{
	"TYPE":               required(`[\w./-]+`),
	"STATUS":             required(statusPattern),
	"LASTHEARTBEATTIME":  required(datePattern),
	"LASTPROBETIME":      required(datePattern),
	"LASTTRANSITIONTIME": required(datePattern),
	"REASON":             optional(`\S+`),
	"MESSAGE":            optional(`.+`),
}

func withShapes(base, more map[string]shape) map[string]shape {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

// spacedHeaders are the headers of two words, which cannot be told from two headers once their alignment is lost.
var spacedHeaders = []string{
	"LAST SEEN", "FIRST SEEN", "NOMINATED NODE", "READINESS GATES", "ACCESS MODES", "RECLAIM POLICY", "NODE SELECTOR",
	"LAST SCHEDULE", "MIN AVAILABLE", "MAX UNAVAILABLE", "ALLOWED DISRUPTIONS", "TRIGGERED BY", "CREATED AT",
}

// formerHeaders were respelt in 1.8.
var formerHeaders = map[string]string{
	"LASTSEEN": "LAST SEEN", "FIRSTSEEN": "FIRST SEEN", "ACCESSMODES": "ACCESS MODES", "NODE-SELECTOR": "NODE SELECTOR",
}

var headerWord = lazily(`\S+`)

// column is a header, and where in the line its values start.
type column struct {
	header string
	offset int
	shape
}

// splitHeader gives the columns of a header line, in capitals and without shapes.
func splitHeader(l line) (columns []column) {
	aligned := strings.Count(l.text, "  ") >= strings.Count(l.text, " ")/3 && strings.Contains(l.text, "  ")
	end := 0
	for _, span := range headerWord().FindAllStringIndex(l.text, -1) {
		word := strings.ToUpper(l.text[span[0]:span[1]])
		if respelt, found := formerHeaders[word]; found {
			word = respelt
		}
		last := len(columns) - 1
		if last >= 0 && span[0] == end+1 && slices.Contains(spacedHeaders, columns[last].header+" "+word) {
			columns[last].header += " " + word
		} else if last >= 0 && span[0] == end+1 && aligned && !isKnownHeader(columns[last].header) {
			columns[last].header += " " + word
		} else {
			columns = append(columns, column{header: word, offset: l.indent + span[0]})
		}
		end = span[1]
	}
	return columns
}

// isKnownHeader keeps apart two headers that one tab, which can be one space wide, stood between.
func isKnownHeader(header string) bool {
	_, ofObjects := objectShapes[header]
	_, ofEvents := eventShapes[header]
	_, ofConditions := conditionShapes[header]
	return ofObjects || ofEvents || ofConditions
}
