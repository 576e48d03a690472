package stamp

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"braid/index/internal/scan"
)

// monthNumbers knows English, and the other locales in which journalctl is often run.
var monthNumbers = func() map[string]int {
	numbers := map[string]int{}
	for i, names := range []string{
		"jan janv ene gen jän янв", "feb févr fév fev фев", "mar mär mars mrt мар", "apr avr avril abr апр", "may mai mag mei maj мая май",
		"jun juin giu июн", "jul juil lug июл", "aug août ago авг", "sep sept set сен", "oct okt ott out окт", "nov ноя", "dec dez déc dic дек",
	} {
		for name := range strings.FieldsSeq(names) {
			numbers[name] = i + 1
		}
		numbers[strconv.Itoa(i+1)+"月"], numbers[strconv.Itoa(i+1)+"월"] = i+1, i+1
	}
	return numbers
}()

const longestMonthName = len("янв.")

// readMonth reads a month's short name.
func readMonth(text []byte) (month, end int) {
	if len(text) > 3 && !scan.IsLetter(text[3]) && text[3] != '.' && text[3] < utf8.RuneSelf {
		const names = "JanFebMarAprMayJunJulAugSepOctNovDec"
		for i := 0; i < len(names); i += 3 {
			if names[i] == text[0] && names[i+1] == text[1] && names[i+2] == text[2] {
				return i/3 + 1, 3
			}
		}
	}
	end = bytes.IndexByte(text[:min(len(text), longestMonthName+2)], ' ')
	if end < 3 || !scan.IsDigit(scan.At(text, scan.SkipSpaces(text, end))) {
		return 0, 0
	}
	var lower [longestMonthName + 2]byte
	for i, c := range text[:end] {
		if lower[i] = c; scan.IsLetter(c) {
			lower[i] |= 0x20
		}
	}
	return monthNumbers[string(bytes.TrimSuffix(lower[:end], []byte(".")))], end
}

// ReadSyslog reads "Jan 02 15:04:05", with any fraction and however the day is padded.
func ReadSyslog(text []byte) (Stamp, int) {
	month, at := readMonth(text)
	if month == 0 || scan.At(text, at) != ' ' {
		return Stamp{}, 0
	}
	at = scan.SkipSpaces(text, at)
	end := scan.SkipDigits(text, at)
	if end == at || end-at > 2 || scan.At(text, end) != ' ' {
		return Stamp{}, 0
	}
	dayOfMonth := int(text[at] - '0')
	if end-at == 2 {
		dayOfMonth = twoDigits(text[at:])
	}
	date, ok := midnight(PlaceholderYear, month, dayOfMonth)
	if !ok {
		return Stamp{}, 0
	}
	return readClock(text, scan.SkipSpaces(text, end), date, Yearless)
}

// WeekdayLength is that of a weekday and its space.
const WeekdayLength = len("Mon ")

// StartsWithWeekday reports whether text starts with "Mon " or the like.
func StartsWithWeekday(text []byte) bool {
	if scan.At(text, WeekdayLength-1) != ' ' {
		return false
	}
	switch string(text[:WeekdayLength-1]) {
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun":
		return true
	}
	return false
}

// readCtime reads "Mon Jan 02 15:04:05 2006", as dmesg -T and date write it, with any zone before the year.
func readCtime(text []byte) (Stamp, int) {
	if !StartsWithWeekday(text) {
		return Stamp{}, 0
	}
	wall, end := ReadSyslog(text[WeekdayLength:])
	if end == 0 {
		return Stamp{}, 0
	}
	s, end := readZone(text, WeekdayLength+end, Stamp{Kind: Zoneless, Digits: wall.Digits})
	if scan.At(text, end) != ' ' || scan.SkipDigits(text, end+1) != end+5 {
		return Stamp{}, 0
	}
	dated, ok := InYear(wall.Nanos, twoDigits(text[end+1:])*100+twoDigits(text[end+3:]))
	if !ok {
		return Stamp{}, 0
	}
	s.Nanos += dated
	return s, end + 5
}

// ReadAccess reads "02/Jan/2006:15:04:05 -0700", and the same with dashes or spaces, as Tomcat and Redis write it.
func ReadAccess(text []byte) (Stamp, int) {
	const clockAt = len("02/Jan/2006:")
	if len(text) < clockAt || text[2] != text[6] || text[2] != '/' && text[2] != '-' && text[2] != ' ' {
		return Stamp{}, 0
	}
	month, _ := readMonth(text[3:])
	date, ok := midnight(twoDigits(text[7:])*100+twoDigits(text[9:]), month, twoDigits(text))
	s, end := readClock(text, clockAt, date, Zoneless)
	if !ok || end == 0 {
		return Stamp{}, 0
	}
	return readZone(text, end, s)
}

// ReadAny reads a date and time in any layout that a program is known to start a line with.
func ReadAny(text []byte, order Order) (Stamp, int) {
	readers := [...]func([]byte) (Stamp, int){ReadSyslog, readCtime}
	if scan.IsDigit(scan.At(text, 0)) {
		readers = [...]func([]byte) (Stamp, int){ReadISO, ReadAccess}
	}
	if s, end := readers[0](text); end > 0 {
		return s, end
	}
	if s, end := readers[1](text); end > 0 {
		return s, end
	}
	if scan.At(text, 2) == '-' && (scan.At(text, len("01-02")) == ' ' || scan.At(text, len("01-02")) == '|') { // Android, log15, and stern's short stamps
		if date, ok := midnight(PlaceholderYear, twoDigits(text), twoDigits(text[3:])); ok {
			return readClock(text, len("01-02 "), date, Yearless)
		}
	}
	return ReadLoose(text, order)
}

// OfValue reads the value of a time key in JSON or logfmt.
func OfValue(value []byte) Stamp {
	if s, end := ReadAny(value, UsualOrder); end > 0 {
		return s
	}
	if millis, ok := bytes.CutPrefix(bytes.TrimPrefix(value, []byte(`\`)), []byte("/Date(")); ok { // PowerShell
		s, _ := ReadEpoch(millis)
		return s
	}
	if s, end := ReadEpoch(value); end == len(value) {
		return s
	}
	return Stamp{}
}

// ReadKlog reads "0102 15:04:05.000000", or the same with the year before it as glog now writes.
func ReadKlog(text []byte) (Stamp, int) {
	year, kind, dateEnd := PlaceholderYear, Yearless, scan.SkipDigits(text, 0)
	if dateEnd == len("20060102") {
		year, kind = twoDigits(text)*100+twoDigits(text[2:]), Zoneless
	} else if dateEnd == len("060102") { // CockroachDB
		year, kind = 2000+twoDigits(text), Zoneless
	} else if dateEnd != len("0102") {
		return Stamp{}, 0
	}
	date, ok := midnight(year, twoDigits(text[dateEnd-4:]), twoDigits(text[dateEnd-2:]))
	if !ok || scan.At(text, dateEnd) != ' ' {
		return Stamp{}, 0
	}
	return readClock(text, dateEnd+1, date, kind)
}

// ReadGinkgo reads "01/02/06 15:04:05.000".
func ReadGinkgo(text []byte) (Stamp, int) {
	const clockAt = len("01/02/06 ")
	if len(text) < clockAt || text[2] != '/' {
		return Stamp{}, 0
	}
	date, ok := midnight(2000+twoDigits(text[6:]), twoDigits(text), twoDigits(text[3:]))
	if !ok {
		return Stamp{}, 0
	}
	return readClock(text, clockAt, date, Zoneless)
}
