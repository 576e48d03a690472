package sniff

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"braid/index/internal/format"
)

// UTF16 gives the encoding of head if that is UTF-16, with or without a byte order mark, and else nil.
func UTF16(head []byte) encoding.Encoding {
	if hasAt(head, 0, "\xff\xfe") && !hasAt(head, 2, "\x00\x00") || hasAt(head, 0, "\xfe\xff") {
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	}
	if bytes.IndexByte(head, 0) < 0 {
		return nil
	}
	// Stamps and keys are ASCII in any language, and each such character has a NUL on the same side.
	var little, big int
	for i := 0; i+1 < len(head); i += 2 {
		if head[i+1] == 0 && isASCIIText(head[i]) {
			little++
		} else if head[i] == 0 && isASCIIText(head[i+1]) {
			big++
		}
	}
	switch enough := max(len(head)/2/3, 2); {
	case little >= enough && little > 8*big:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case big >= enough && big > 8*little:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func isASCIIText(c byte) bool { return c < 0x7f && !isControl(c) }

// hasControl runs on the head of every file, so it passes over eight printable bytes at a time.
func hasControl(text []byte) bool {
	const everyByte = 0x0101010101010101
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64(text)
		if belowSpace := (w - everyByte*' ') &^ w & (everyByte * 0x80); belowSpace != 0 && slices.ContainsFunc(text[:8], isControl) {
			return true
		}
	}
	return slices.ContainsFunc(text, isControl)
}

// isControl leaves out what terminals' output has: the bell to the carriage return, and escape.
func isControl(c byte) bool { return c < '\a' || c > '\r' && c < ' ' && c != 0x1b }

var binaryFormats = []struct{ magic, description string }{
	{"LPKSHHRH", "a binary journal; convert it with journalctl --file FILE -o short-iso-precise"},
	{"PAR1\x15", "a binary file (Parquet)"},
	{"\x7fELF", "a binary file (a program or a core dump)"},
	{"\x89PNG", "a binary file (an image)"},
	{"\xff\xd8\xff", "a binary file (an image)"},
	{"%PDF-", "a binary file (PDF)"},
	{"SQLite format 3\x00", "a binary file (a database)"},
}

// Binary describes head if it is not text, and else gives "".
// Text may hold runs of NULs, as a crash leaves them, and any encoding that extends ASCII.
func Binary(head []byte) string {
	for _, known := range binaryFormats {
		if hasAt(head, 0, known.magic) {
			return known.description
		}
	}
	if !hasControl(head) {
		return ""
	}
	const shortestHole = 8
	var controls, invalid, total int
	for rest := head; len(rest) > 0; total++ {
		size := 1
		switch c := rest[0]; {
		case c >= utf8.RuneSelf:
			if _, size = utf8.DecodeRune(rest); size == 1 {
				invalid++
			}
		case c == 0:
			if size = len(rest) - len(bytes.TrimLeft(rest, "\x00")); size < shortestHole {
				controls++
			}
		case isControl(c):
			controls++
		}
		rest = rest[size:]
	}
	// Random bytes are a tenth controls and four tenths invalid.
	if (controls*20 > total || controls > 0 && (controls+invalid)*3 > total) && !Log(head) {
		return "a binary file"
	}
	return ""
}

// Log reports whether head looks like a log: its first line does, or a quarter of its first lines.
func Log(head []byte) bool {
	const linesToTry = 40
	var lines, records int
	for line := range bytes.Lines(bytes.TrimPrefix(head, []byte("\xef\xbb\xbf"))) {
		if line = bytes.Trim(line, "\x00 \t\r\n"); len(line) == 0 {
			continue
		}
		if format.LooksLikeRecord(line) || hasAt(line, 0, "==== START logs for ") {
			records++
		}
		if lines++; lines == records || lines == linesToTry {
			break
		}
	}
	return records > 0 && records*4 >= lines || format.HasEnvelopes(head)
}
