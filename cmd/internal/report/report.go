// Package report holds each command's table and JSON, a file for each.
//
// A function such as Findings makes a Result, and Output.Write writes it:
//
//	result, err := report.Findings(ctx, rules, sel, 0)
//	err = report.Output{To: os.Stdout, JSON: true}.Write(result, sel, nil)
package report

import (
	"encoding/json"
	"io"

	"braid/index"
	"braid/index/export"
	"braid/model"
)

// Result is what a command found. It prints itself on a page, and its exported fields are its JSON.
// Embedding envelope gives it stamp.
type Result interface {
	stamp(warnings []string)
	print(*page)
}

// envelope is the keys that every Result has.
type envelope struct {
	Braid    int      `json:"braid"`
	Warnings []string `json:"warnings"`
}

func (e *envelope) stamp(warnings []string) { *e = envelope{model.FormatVersion, list(warnings)} }

// Output is where a Result goes, and in what form.
type Output struct {
	To       io.Writer
	JSON     bool
	Width    int // of the screen; 0 is unbounded
	Color    bool
	Redactor *export.Redactor // nil without redaction
}

// Write is the only way out of this package. sel is what the result was made from, if anything, and the warnings go into its JSON.
func (out Output) Write(result Result, sel *index.Selection, warnings []string) error {
	result.stamp(warnings)
	if _, onlyJSON := result.(json.Marshaler); out.JSON || onlyJSON {
		return out.writeJSON(result)
	}
	p := newPage(out, sel)
	result.print(p)
	return p.Flush()
}

// Limit is the most items that a list may hold. 0 is all.
type Limit uint

// of returns how many of so many items to list.
func (l Limit) of(items int) int {
	if l == 0 {
		return items
	}
	return int(min(uint(items), uint(l)))
}
