package model

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Unit is what a Number measures.
type Unit string

// The units.
const (
	NoUnit  Unit = ""
	Seconds Unit = "seconds"
	Bytes   Unit = "bytes"
)

// Number is a plain number, a duration in seconds or a size in bytes.
type Number struct {
	Value float64
	Unit  Unit
}

// sizeFactors has Kubernetes' suffixes and those that programs print. "m" is not one: it is Go's minute.
var sizeFactors = map[string]float64{
	"B": 1,
	"k": 1e3, "K": 1e3, "kB": 1e3, "KB": 1e3, "Ki": 1 << 10, "KiB": 1 << 10,
	"M": 1e6, "MB": 1e6, "Mi": 1 << 20, "MiB": 1 << 20,
	"G": 1e9, "GB": 1e9, "Gi": 1 << 30, "GiB": 1 << 30,
	"T": 1e12, "TB": 1e12, "Ti": 1 << 40, "TiB": 1 << 40,
	"P": 1e15, "PB": 1e15, "Pi": 1 << 50, "PiB": 1 << 50,
}

// ParseNumber reads a decimal number (500, 1e-3), a Go duration (1m30s) or a size (1Mi, 20 kB).
func ParseNumber(text string) (Number, bool) {
	end := decimalLength(text)
	if end == 0 {
		return Number{}, false
	}
	value, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return Number{}, false
	}
	suffix := strings.TrimPrefix(text[end:], " ")
	if suffix == "" {
		return Number{Value: value}, true
	}
	if factor, isSize := sizeFactors[suffix]; isSize {
		return Number{value * factor, Bytes}, !math.IsInf(value*factor, 0)
	}
	if last := suffix[len(suffix)-1]; last != 's' && last != 'm' && last != 'h' { // spares the making of an error
		return Number{}, false
	}
	if text[end] == ' ' {
		text = text[:end] + suffix
	}
	d, err := time.ParseDuration(text)
	return Number{float64(d) / float64(time.Second), Seconds}, err == nil
}

// decimalLength is how much of text is a sign, digits, a fraction and an exponent. It is 0 without a digit.
func decimalLength(text string) int {
	afterSign := func(at int) int {
		if at < len(text) && (text[at] == '-' || text[at] == '+') {
			at++
		}
		return at
	}
	afterDigits := func(at int) int {
		for at < len(text) && '0' <= text[at] && text[at] <= '9' {
			at++
		}
		return at
	}
	start := afterSign(0)
	end := afterDigits(start)
	if end < len(text) && text[end] == '.' && afterDigits(end+1) > end+1 {
		end = afterDigits(end + 1)
	}
	if end == start {
		return 0
	}
	if end < len(text) && (text[end] == 'e' || text[end] == 'E') {
		if digits := afterSign(end + 1); afterDigits(digits) > digits {
			end = afterDigits(digits)
		}
	}
	return end
}

// String writes n for people, to about three figures: 531ms, 1.25s, 20.5MB. ParseNumber reads it back.
func (n Number) String() string {
	value, size := n.Value, math.Abs(n.Value)
	switch {
	case n.Unit == Seconds && size >= 59.95 && size < math.MaxInt64/2e9:
		return time.Duration(value * float64(time.Second)).Round(time.Second).String()
	case n.Unit == Seconds && size > 0 && size < 0.9995:
		return scaled(value*1e9, "ns", "µs", "ms")
	case n.Unit == Seconds:
		return scaled(value, "s")
	case n.Unit == Bytes:
		return scaled(value, "B", "kB", "MB", "GB", "TB", "PB")
	case size >= 1e15:
		return strconv.FormatFloat(value, 'g', 4, 64)
	}
	return scaled(value, "")
}

// scaled writes a value that is in the first of the units, each of which is a thousand times the one before.
func scaled(value float64, units ...string) string {
	for math.Abs(value) >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	if math.Abs(value) >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64) + units[0]
	}
	return strconv.FormatFloat(value, 'g', 3, 64) + units[0]
}
