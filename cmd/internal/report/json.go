package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"
	"unicode"
	"unicode/utf16"

	"braid/model"
)

func (out Output) writeJSON(result Result) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	_, err := out.To.Write(escapeUnprintable(out.Redactor.JSON(text.String())))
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
	return json.Marshal(t.text())
}

// text is the time as programs read it, or "" for the zero time.
func (t instant) text() string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(model.TimeLayout)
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
