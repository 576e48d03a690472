package format

import (
	"time"

	"braid/index/internal/scan"
)

// zoneHours holds the abbreviations that mean one thing. Others (CST, IST, BST) leave a stamp zoneless.
var zoneHours = map[string]int64{
	"UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2,
	"HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}

func readZone(text []byte, at int, s Stamp) (Stamp, int) {
	if byteAt(text, at)|0x20 == 'z' {
		s.Kind = Absolute
		return s, at + 1
	}
	start := at
	if byteAt(text, at) == ' ' {
		start++
	}
	offset, end := readOffset(text, start, start == at)
	if end == 0 {
		offset, end = readZoneName(text, start)
	} else if _, named := readZoneName(text, end+1); named > 0 && start > at && text[end] == ' ' {
		end = named // Go writes "+0000 UTC"
	}
	if end == 0 {
		return s, at
	}
	return s.inZone(offset), end
}

// readOffset reads ±hh:mm or ±hhmm, and also ±hh where hoursSuffice.
func readOffset(text []byte, at int, hoursSuffice bool) (offset int64, end int) {
	sign := byteAt(text, at)
	if sign != '+' && sign != '-' || len(text) < at+3 {
		return 0, 0
	}
	hours, minutes, end := twoDigits(text[at+1:]), 0, at+3
	if byteAt(text, end) == ':' && isDigit(byteAt(text, end+1)) {
		end++
	}
	if isDigit(byteAt(text, end)) && end+2 <= len(text) {
		minutes, end = twoDigits(text[end:]), end+2
	} else if !hoursSuffice {
		return 0, 0
	}
	if uint(hours) > 14 || uint(minutes) > 59 || isDigit(byteAt(text, end)) {
		return 0, 0
	}
	offset = int64(hours*60+minutes) * int64(time.Minute)
	if sign == '-' {
		offset = -offset
	}
	return offset, end
}

var isCapital = scan.Class(letters[26:])

func readZoneName(text []byte, at int) (offset int64, end int) {
	end = skipClass(text, at, &isCapital)
	if n := end - at; n != 3 && n != 4 || isLetter(byteAt(text, end)) {
		return 0, 0
	}
	hours, ok := zoneHours[string(text[at:end])]
	if !ok {
		return 0, 0
	}
	return hours * int64(time.Hour), end
}
