package stamp

import (
	"time"

	"braid/index/internal/scan"
)

// zoneMinutes holds the offset of each abbreviation that has one usual meaning. CST and IST, for two, have several.
var zoneMinutes = map[string]int{
	"UTC": 0, "GMT": 0, "WET": 0, "WEST": 60, "BST": 60, "CET": 60, "CEST": 120, "EET": 120, "EEST": 180, "MSK": 180,
	"WAT": 60, "SAST": 120, "EAT": 180, "IDT": 180, "WIB": 420, "WITA": 480, "HKT": 480, "SGT": 480, "JST": 540, "KST": 540,
	"AWST": 480, "ACST": 570, "ACDT": 630, "AEST": 600, "AEDT": 660, "NZST": 720, "NZDT": 780,
	"HST": -600, "AKST": -540, "AKDT": -480, "PST": -480, "PDT": -420, "MST": -420, "MDT": -360, "CDT": -300,
	"EST": -300, "EDT": -240, "ADT": -180,
}

// ZoneNamed returns the zone that an abbreviation such as CEST, +03 or +0545 stands for, or nil.
func ZoneNamed(name string) *time.Location {
	offset, end := readZoneName(scan.BytesOf(name), 0)
	if end == 0 {
		offset, end = readOffset(scan.BytesOf(name), 0, true)
	}
	if end == 0 || end < len(name) {
		return nil
	}
	return time.FixedZone(name, int(offset/second))
}

// readZone reads the zone, if any, that follows a wall clock s at text[at:].
func readZone(text []byte, at int, s Stamp) (Stamp, int) {
	if scan.At(text, at)|0x20 == 'z' {
		s.Kind = Absolute
		return s, at + 1
	}
	start := at
	if scan.At(text, at) == ' ' {
		start++
	}
	offset, end := readOffset(text, start, start == at || isShortOffset(text[min(start, len(text)):]))
	if end == 0 {
		offset, end = readZoneName(text, start)
		if ahead, after := readOffset(text, end, true); end > 0 && after > 0 && offset == 0 { // GMT+08:00
			offset, end = ahead, after
		}
	} else if _, named := readZoneName(text, end+1); named > 0 && start > at && text[end] == ' ' {
		end = named // Go writes "+0000 UTC"
	}
	if end == 0 {
		return s, at
	}
	return s.inZone(offset), end
}

// isShortOffset tells the "+03" that names a zone with no abbreviation from a number that starts a message, as in "+12 rows".
func isShortOffset(text []byte) bool {
	after, next := scan.At(text, 3), scan.At(text, 4)
	if after != 0 && after != ' ' && after != ',' && after != ']' && after != ':' && after != '\t' {
		return false
	}
	return scan.At(text, 1) == '0' || after != ' ' || next < 'a' || next > 'z'
}

// readOffset reads ±hh:mm or ±hhmm, and also ±hh where hoursSuffice.
func readOffset(text []byte, at int, hoursSuffice bool) (offset int64, end int) {
	sign := scan.At(text, at)
	if sign != '+' && sign != '-' || len(text) < at+3 {
		return 0, 0
	}
	hours, minutes, end := twoDigits(text[at+1:]), 0, at+3
	if scan.At(text, end) == ':' && scan.IsDigit(scan.At(text, end+1)) {
		end++
	}
	if scan.IsDigit(scan.At(text, end)) && end+2 <= len(text) {
		minutes, end = twoDigits(text[end:]), end+2
	} else if !hoursSuffice {
		return 0, 0
	}
	if uint(hours) > 14 || uint(minutes) > 59 || scan.IsDigit(scan.At(text, end)) {
		return 0, 0
	}
	offset = int64(hours*60+minutes) * int64(time.Minute)
	if sign == '-' {
		offset = -offset
	}
	return offset, end
}

func readZoneName(text []byte, at int) (offset int64, end int) {
	end = scan.SkipCapitals(text, at)
	if n := end - at; n != 3 && n != 4 || scan.IsLetter(scan.At(text, end)) {
		return 0, 0
	}
	minutes, ok := zoneMinutes[string(text[at:end])]
	if !ok {
		return 0, 0
	}
	return int64(minutes) * int64(time.Minute), end
}
