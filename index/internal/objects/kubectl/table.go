package kubectl

import (
	"slices"
	"strings"
)

// table cuts lines into the columns of a header.
type table struct {
	columns []column
	loose   lazyRegexp // matches a row by its shapes alone
}

// row is a line of a table.
type row []Cell

func (r row) get(header string) string {
	for _, cell := range r {
		if cell.Header == header {
			return cell.Value
		}
	}
	return ""
}

// afterName is the value in the column after NAME.
func (r row) afterName() string {
	if i := slices.IndexFunc(r, func(c Cell) bool { return c.Header == "NAME" }); i >= 0 && i+1 < len(r) {
		return r[i+1].Value
	}
	return ""
}

func newTable(columns []column, shapes map[string]shape) *table {
	for i := range columns {
		known, found := shapes[columns[i].header]
		if !found {
			known = anyWord
		}
		columns[i].shape = known
	}
	return &table{columns: columns, loose: lazily(loosePattern(columns))}
}

// The widest built-in table has 12 columns, and a header is far shorter than its rows can be.
const (
	mostColumns   = 40
	longestHeader = 4 << 10
)

var (
	objectHeader = lazily(`^(?:NAMESPACE +)?NAME +[A-Z][A-Z0-9()%/_. -]*$`)
	eventHeader  = lazily(`^(?:(?:NAMESPACE +)?LAST ?SEEN +[A-Z ]+|Type +Reason +Age +From +Message|FirstSeen +LastSeen +Count +From [A-Za-z ]+)$`)
)

// tableUnder gives the table that l is the header of, or nil.
func tableUnder(l line) *table {
	if l.text == "" || !strings.Contains("NLTF", l.text[:1]) || len(l.text) > longestHeader {
		return nil
	}
	shapes := objectShapes
	switch {
	case eventHeader().MatchString(l.text):
		shapes = eventShapes
	case !objectHeader().MatchString(l.text):
		return nil
	case strings.Contains(l.text, " PROGRESSING "):
		shapes = operatorShapes
	}
	if columns := splitHeader(l); len(columns) <= mostColumns {
		return newTable(columns, shapes)
	}
	return nil
}

func (t *table) has(header string) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return c.header == header })
}

func (t *table) isOfEvents() bool {
	return t.has("LAST SEEN") || t.has("FROM") && t.columns[0].header == "TYPE"
}

// cut gives l as a row, or nil if it is none.
func (t *table) cut(l line) row {
	if r := t.cutAligned(l); r != nil {
		return r
	}
	return t.cutLoose(l)
}

// cutAligned takes each value from under its header, which is the only sure way to see that one is empty.
func (t *table) cutAligned(l line) row {
	rest := strings.Repeat(" ", l.indent) + l.text
	r := make(row, len(t.columns))
	filled := 0
	for i, c := range slices.Backward(t.columns) {
		start := min(c.offset, len(rest))
		value := strings.TrimRight(rest[start:], " ")
		startsInWord := 0 < start && start < len(rest) && rest[start-1] != ' '
		holdsSeveral := i < len(t.columns)-1 && c.header != "MESSAGE" && strings.Contains(value, "   ")
		if startsInWord || holdsSeveral || strings.HasPrefix(value, " ") || !c.fits(value) {
			return nil
		}
		if value != "" {
			filled++
		}
		r[i], rest = Cell{c.header, value}, rest[:start]
	}
	if filled < 2 || strings.TrimSpace(rest) != "" {
		return nil
	}
	return r
}

// cutLoose is for a row that was squeezed, or that kubectl widened after it had printed the header.
func (t *table) cutLoose(l line) row {
	values := t.loose().FindStringSubmatch(l.text)
	if values == nil {
		return nil
	}
	r := make(row, len(t.columns))
	for i, c := range t.columns {
		r[i] = Cell{c.header, strings.TrimSpace(values[i+1])}
	}
	return r
}

func loosePattern(columns []column) string {
	pattern := "^"
	for _, c := range columns {
		pattern += `(?:(` + c.pattern + `)(?: +|$))`
		if c.optional {
			pattern += "?"
		}
		if c.yields {
			pattern += "?"
		}
	}
	return pattern + "$"
}

// bareTables are the tables whose rows can be told without their header, which grep and --no-headers drop.
var bareTables = []*table{
	bareTable("NAMESPACE,NAME,READY,STATUS,RESTARTS,AGE,IP,NODE,NOMINATED NODE,READINESS GATES", withShapes(objectShapes, map[string]shape{
		"READY": required(`\d+/\d+`), "STATUS": required(`[A-Z][\w:/]+`), "IP": optional(`[\d.]+|[\da-f]*:[\da-f:]+|<none>`), "NODE": optional(`\S+`),
	})),
	bareTable("NAME,STATUS,ROLES,AGE,VERSION", withShapes(objectShapes, map[string]shape{
		"STATUS": required(`(?:Not)?Ready(?:,SchedulingDisabled)?`), "VERSION": required(`v1\.\d\S+`),
	})),
	bareTable("NAME,VERSION,AVAILABLE,PROGRESSING,DEGRADED,SINCE,MESSAGE", withShapes(operatorShapes, map[string]shape{
		"VERSION": required(`4\.\d\S+`), "DEGRADED": required(statusPattern), "SINCE": required(agePattern),
		"AVAILABLE": required(statusPattern), "PROGRESSING": required(statusPattern),
	})),
	bareTable("NAMESPACE,LAST SEEN,TYPE,REASON,OBJECT,MESSAGE", withShapes(eventShapes, map[string]shape{
		"REASON": required(`\w+`), "OBJECT": required(`[A-Za-z][\w.]*/\S+`),
	})),
	bareTable("TYPE,REASON,AGE,FROM,MESSAGE", withShapes(eventShapes, map[string]shape{"REASON": required(`\w+`)})),
}

func bareTable(headers string, shapes map[string]shape) *table {
	var columns []column
	for header := range strings.SplitSeq(headers, ",") {
		columns = append(columns, column{header: header})
	}
	return newTable(columns, shapes)
}

// tableOfRow gives the table that l is a row of by its looks alone, or nil.
func tableOfRow(l line) *table {
	// The first word of a log's line is nearly always a stamp or a level, and this spares it the patterns.
	first, _, _ := strings.Cut(l.text, " ")
	if first == "" || strings.ContainsAny(first, `:="{[`) || isCapitalised(first) && first != "Warning" && first != "Normal" {
		return nil
	}
	for _, t := range bareTables {
		if t.loose().MatchString(l.text) {
			return t
		}
	}
	return nil
}
