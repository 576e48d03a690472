package pattern

import (
	"bytes"
	"strings"
)

// endsInMask reports whether the last thing in a template is a mask and a space.
func endsInMask(template []byte) bool { return bytes.HasSuffix(template, []byte(Mask+" ")) }

// continuesNumber knows the words that belong to the number before them: its unit, or the rest of a date.
func continuesNumber(word string) bool {
	switch word {
	case "B", "kB", "KB", "MB", "GB", "TB", "KiB", "MiB", "GiB", "TiB", "K", "M", "G", "Ki", "Mi", "Gi", "kb", "mb", "gb", "byte", "bytes", "Bytes",
		"kilobytes", "megabytes", "gigabytes",
		"ns", "us", "ms", "msec", "s", "sec", "secs", "second", "seconds", "millisecond", "milliseconds", "min", "mins", "minute", "minutes",
		"h", "hour", "hours", "day", "days", "week", "weeks", "month", "months", "year", "years",
		"AM", "PM", "UTC", "GMT", "CET", "CEST", "EET", "EEST", "BST", "IST", "JST", "CST", "CDT", "EST", "EDT", "MST", "MDT", "PST", "PDT":
		return true
	}
	return isMonth(word)
}

func isMonth(word string) bool {
	switch word {
	case "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Sept", "Oct", "Nov", "Dec",
		"January", "February", "March", "April", "June", "July", "August", "September", "October", "November", "December":
		return true
	}
	return false
}

// isDate reports whether a word starts a date. A short day or a month does only before the rest of one, as "May" and "Sat" are words too.
func isDate(word, after string) bool {
	switch word {
	case "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday":
		return true
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun":
		after = strings.TrimPrefix(after, ",")
		return isMonth(nextWord(after)) || startsNumber(after)
	}
	return isMonth(word) && startsNumber(after)
}

func startsNumber(text string) bool {
	text = strings.TrimLeft(text[:min(len(text), len(",  1"))], ", ")
	return text != "" && classes[text[0]] == digit
}
