package termtext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendCSVCell appends a cell that no spreadsheet takes for a formula.
// It quotes every cell that is not empty, since some spreadsheets also split at semicolons, tabs or spaces.
func AppendCSVCell(dst []byte, cell string) []byte {
	if cell == "" {
		return dst
	}
	if dst = append(dst, '"'); couldBeFormula(cell) {
		dst = append(dst, '\'')
	}
	for more := true; more; {
		var part string
		if part, cell, more = strings.Cut(cell, `"`); strings.IndexByte(part, '\t') < 0 {
			dst = AppendLines(dst, part)
		} else {
			dst = appendKeepingTabs(dst, part)
		}
		if more {
			dst = append(dst, `""`...)
		}
	}
	return append(dst, '"')
}

func appendKeepingTabs(dst []byte, text string) []byte {
	for part := range strings.SplitSeq(text, "\t") {
		dst = append(AppendLines(dst, part), '\t')
	}
	return dst[:len(dst)-1]
}

func couldBeFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return cell[0] < ' ' || strings.ContainsRune("=+-@＝＋－＠", first)
}
