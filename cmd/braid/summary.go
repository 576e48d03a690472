package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"braid/index"
	"braid/model"
)

// summary is the result of a command that prints a table, or with --json marshals as one object.
type summary interface {
	stamp(warnings []string)
	print(*page)
}

// envelope is the keys that every summary has.
type envelope struct {
	Braid    int      `json:"braid"`
	Warnings []string `json:"warnings"`
}

func (e *envelope) stamp(warnings []string) { *e = envelope{model.FormatVersion, warnings} }

// summarize makes cmd open its paths and print what build makes of them.
func summarize(cmd *cobra.Command, in *input, build func(context.Context, *index.Selection) (summary, error)) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.prepare(cmd, args); err != nil {
			return err
		}
		sel, err := in.open(cmd.Context(), in.view.Paths, in.view.Query)
		if err != nil {
			return err
		}
		result, err := build(cmd.Context(), sel)
		if err != nil {
			return err
		}
		result.stamp(in.warnings())
		if err := show(result, sel, *asJSON); err != nil {
			return err
		}
		return in.finish()
	}
	return cmd
}

func show(result summary, sel *index.Selection, asJSON bool) error {
	if !asJSON {
		p := newPage(sel)
		result.print(p)
		return p.Flush()
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	_, err := os.Stdout.Write(escapeUnprintable(text.String()))
	return err
}

// escapeUnprintable escapes what JSON allows in a string but could steer a terminal: DEL, C1 and bidi controls.
func escapeUnprintable(text string) []byte {
	out := make([]byte, 0, len(text))
	for _, r := range text {
		if r <= '~' || unicode.IsPrint(r) {
			out = append(out, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}

// instant is a time in JSON, where the zero time is null.
type instant struct{ time.Time }

func (t instant) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return json.Marshal(t.UTC().Format(model.TimeLayout))
}

// span is the "first" and "last" keys.
type span struct {
	First instant `json:"first"`
	Last  instant `json:"last"`
}

func newSpan(first, last time.Time) span { return span{instant{first}, instant{last}} }

// severityCounts marshals with every level's name, in their order.
type severityCounts [model.NumSeverities]int

func (c severityCounts) MarshalJSON() ([]byte, error) {
	var text []byte
	for s, n := range c {
		text = fmt.Appendf(text, `,"%s":%d`, model.Severity(s), n)
	}
	text[0] = '{'
	return append(text, '}'), nil
}

func (c severityCounts) errors() int { return c[model.Error] + c[model.Fatal] }

// list is a slice that is never null in JSON.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// limit is the --limit of a long list. Without the flag only a table on a terminal is cut short.
type limit struct {
	cmd  *cobra.Command
	most int
}

func (l *limit) register(cmd *cobra.Command, onTerminal int) {
	l.cmd = cmd
	usage := "list at most `N`"
	if onTerminal > 0 {
		usage += fmt.Sprintf("; 0 is all (default: %d in a table on a terminal, else all)", onTerminal)
	}
	cmd.Flags().IntVar(&l.most, "limit", 0, usage)
	l.most = onTerminal
}

// of returns how many of so many items to list.
func (l *limit) of(items int) int {
	asJSON, _ := l.cmd.Flags().GetBool("json")
	if l.most <= 0 || !l.cmd.Flags().Changed("limit") && (asJSON || !isTerminal(os.Stdout)) {
		return items
	}
	return min(items, l.most)
}
