package format

import (
	"bytes"
	"time"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

const (
	longestPrefix, longestCaller = 128, 96
	klogClockAt, klogClockLength = len("I0102 "), len("15:04:05.000000")
)

// lineStart is the bytes from the start of a line on, even past its end. Its size is a constant, and
// more than any place in a header, so the compiler drops the bounds checks.
type lineStart [384]byte

func (s *lineStart) word(at uint8) uint64 { return stamp.Word(s[int(at) : int(at)+stamp.WordSize]) }

// headerShape is a line that looks like klog, bare or in a wrapper whose stamp has a fraction.
// It is only a guess at where the clocks are: the memo's hash covers every other byte of the header.
//
//	May 14 10:00:01.250000 node-a kubelet[7]: I0514 10:00:01.249000 7 prober.go:107] "Probe failed"
//	^^^^^^^               ^^^^^^^^^^^^^^^^^^^^^^^^^^               ^^^^^^^^^^^^^^^^ hashed
type headerShape struct {
	hash            uint64
	payloadAt, body int

	// Of the outermost clock.
	date                      uint64 // stands for what is before it
	nanos                     int64  // from midnight
	digits, clockAt, clockEnd uint8
}

// readClock reads the clock that a line starts with, if it has one with a fraction.
func (h *headerShape) readClock(text *lineStart) bool {
	clockAt, date := uint8(stamp.DateLength+1), text.word(0)
	switch {
	case scan.IsDigit(text[0]):
		date = scan.Mix(date, text.word(clockAt-stamp.WordSize))
	case scan.IsDigit(text[1]):
		clockAt, date = uint8(klogClockAt), date<<16
	default:
		clockAt, date = uint8(len("Jan 02 ")), date<<8
	}
	clock := text.word(clockAt)
	seconds, ok := stamp.ClockSeconds(clock)
	end := clockAt + uint8(stamp.ClockLength) + 1
	fraction := text.word(end)
	count := stamp.LeadingDigits(fraction)
	if !ok || text[end-1] != '.' || count == 0 {
		return false
	}
	h.nanos, end = seconds*int64(time.Second)+10*stamp.EightDigits(fraction, count), end+uint8(count)
	if scan.IsDigit(text[end]) {
		h.nanos, count, end = h.nanos+int64(text[end]-'0'), 9, end+1
	}
	h.date, h.digits, h.clockAt, h.clockEnd = date, uint8(count), clockAt, end
	return true
}

// readKlog goes on from the clock, in a line of that length. The shape of the line before is its first guess.
func (h *headerShape) readKlog(text *lineStart, length int, generation uint64) bool {
	sum, end := scan.Mix(h.date, generation<<16|uint64(h.clockAt)<<8|uint64(h.digits)), h.clockEnd
	if h.clockAt == uint8(klogClockAt) {
		h.payloadAt = 0
	} else {
		payloadAt := guessPayload(text, end, uint8(h.payloadAt))
		h.payloadAt = int(payloadAt)
		innerAt := payloadAt + uint8(klogClockAt)
		if level.Klog[text[payloadAt]] == model.Unknown || !isKlogClock(text, innerAt, text.word(h.clockAt)) {
			return false
		}
		sum, end = scan.Hash(sum, text[end:innerAt]), innerAt+uint8(klogClockLength)
	}
	caller := text[int(end) : int(end)+longestCaller]
	closing := bytes.IndexByte(caller, ']')
	h.body = int(end) + closing + 1
	if closing < 0 || h.body > length {
		return false
	}
	h.hash = scan.Hash(sum, caller[:closing])
	return true
}

// guessPayload returns where the payload would start after a stamp that ends at end.
func guessPayload(text *lineStart, end, last uint8) uint8 {
	switch text[end] {
	case ' ':
		if last > end && text[last-3] == ']' {
			return last
		}
		return end + uint8(bytes.IndexByte(text[int(end):int(end)+longestPrefix], ']')+len("]: "))
	case 'Z':
		end += uint8(len("Z "))
	default:
		end += uint8(len("+00:00 "))
	}
	if text[end] == 's' {
		end += uint8(len("stdout F "))
	}
	return end
}

// isKlogClock reports whether text has a clock with microseconds at a place. valid is a word known to be a clock.
func isKlogClock(text *lineStart, at uint8, valid uint64) bool {
	ok := text.word(at) == valid
	if !ok {
		_, ok = stamp.ClockSeconds(text.word(at))
	}
	fraction := text.word(at + uint8(stamp.ClockLength))
	return ok && byte(fraction) == '.' && stamp.LeadingDigits(fraction>>8) == 6
}
