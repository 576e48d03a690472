package export

import (
	"encoding/base64"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf8"

	"braid/index"
	"braid/model"
)

func openJSONL(_ *job, out io.Writer) (sink, error) {
	return &lineSink{out: out, appendRow: func(dst []byte, w *worker, row index.Row) ([]byte, error) {
		r, err := w.read(row)
		if err != nil {
			return nil, err
		}
		dst = appendJSONKeys(dst, r)
		if w.MarkedOnly {
			dst = append(appendJSONText(append(dst, `,"note":"`...), w.note(row)), '"')
		}
		return append(dst, "}\n"...), nil
	}}, nil
}

// appendJSONKeys writes the object up to its closing brace. "braid" comes first, which is how a slice is known again.
func appendJSONKeys(dst []byte, r *model.Record) []byte {
	dst = strconv.AppendInt(append(dst, `{"braid":`...), model.FormatVersion, 10)
	if r.Time.IsZero() {
		dst = append(dst, `,"time":null`...)
	} else {
		dst = append(appendStamp(append(dst, `,"time":"`...), r.Time, 9), '"')
	}
	dst = strconv.AppendBool(append(dst, `,"time_inferred":`...), r.TimeInferred)
	dst = appendJSONText(append(dst, `,"node":"`...), r.Node)
	dst = appendJSONText(append(dst, `","namespace":"`...), r.Namespace)
	dst = appendJSONText(append(dst, `","pod":"`...), r.Pod)
	dst = appendJSONText(append(dst, `","pod_uid":"`...), r.PodUID)
	dst = appendJSONText(append(dst, `","container":"`...), r.Container)
	dst = appendJSONText(append(dst, `","component":"`...), r.Component)
	dst = appendJSONText(append(dst, `","subsystem":"`...), r.Subsystem)
	dst = append(append(dst, `","severity":"`...), r.Severity.String()...)
	dst = appendJSONText(append(dst, `","caller":"`...), r.Caller)
	dst = appendJSONText(append(dst, `","message":"`...), r.Message)
	dst = appendJSONText(append(dst, `","source":"`...), r.Source)
	dst = strconv.AppendInt(append(dst, `","line":`...), int64(r.Line), 10)
	dst = strconv.AppendInt(append(dst, `,"offset":`...), r.Offset, 10)
	dst = appendJSONText(append(dst, `,"raw":"`...), r.Raw)
	if !utf8.ValidString(r.Raw) {
		dst = base64.StdEncoding.AppendEncode(append(dst, `","raw_base64":"`...), []byte(r.Raw))
	}
	return append(dst, '"')
}

// appendJSONText appends the inside of a JSON string. It copies eight bytes at a time, and takes
// back those from the first that needs a closer look.
func appendJSONText(dst []byte, s string) []byte {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for s != "" {
		dst = slices.Grow(dst, len(s))
		free, n := dst[len(dst):len(dst)+len(s)], 0
		for n+8 <= len(s) {
			b := s[n : n+8]
			copy(free[n:n+8], b)
			w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
				uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
			// A byte under 0x20 borrows into its high bit, as does one that the XOR made zero; DEL carries into it.
			if special := (w | (w - ' '*ones) | (w + ones) | ((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)) & highBits; special != 0 {
				n += bits.TrailingZeros64(special) / 8
				break
			}
			n += 8
		}
		for ; n < len(s) && isPlainJSON[s[n]]; n++ {
			free[n] = s[n]
		}
		if dst = dst[:len(dst)+n]; n == len(s) {
			break
		}
		size := 1
		if c := s[n]; c == '"' || c == '\\' {
			dst = append(dst, '\\', c)
		} else {
			var r rune
			r, size = utf8.DecodeRuneInString(s[n:])
			dst = appendJSONRune(dst, r)
		}
		s = s[n+size:]
	}
	return dst
}

var isPlainJSON = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// appendJSONRune escapes more than JSON asks for: all that could steer a terminal.
func appendJSONRune(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r == '\n':
		return append(dst, `\n`...)
	case r == '\t':
		return append(dst, `\t`...)
	case r == '\r':
		return append(dst, `\r`...)
	case r <= 0xffff && isUnprintable(r):
		return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
	}
	return utf8.AppendRune(dst, r)
}
