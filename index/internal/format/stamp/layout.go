package stamp

import (
	"fmt"
	"strings"
	"time"
)

// Layout reads stamps in a form that a user has described. The zero value reads none.
type Layout struct {
	layout                      string
	hasYear, hasOffset, hasName bool
}

var strftime = strings.NewReplacer(
	"%Y", "2006", "%y", "06", "%m", "1", "%d", "2", "%e", "_2", "%j", "002", "%b", "Jan", "%B", "January", "%a", "Mon", "%A", "Monday",
	"%H", "15", "%I", "3", "%M", "04", "%S", "05", "%p", "PM", "%f", "999999999", "%L", "999", "%z", "Z0700", "%:z", "Z07:00", "%Z", "MST",
	"%F", "2006-01-02", "%T", "15:04:05",
)

// ParseLayout reads a layout in strftime's notation, or in Go's.
func ParseLayout(text string) (Layout, error) {
	if text == "" {
		return Layout{}, nil
	}
	// Go's one-digit forms read two digits too, but only where something divides them.
	layout := strings.NewReplacer("%m%d", "0102", "%d%m", "0201", "%Y%m%d", "20060102", "%y%m%d", "060102").Replace(text)
	layout = strftime.Replace(layout)
	if i := strings.IndexByte(layout, '%'); i >= 0 {
		return Layout{}, fmt.Errorf("%q is not a directive that braid knows", layout[i:min(i+2, len(layout))])
	}
	probe := time.Date(2031, 11, 28, 9, 47, 0, 0, time.UTC)
	back, err := time.Parse(layout, probe.Format(layout))
	if err != nil || back.Month() != probe.Month() || back.Day() != probe.Day() || back.Hour() != probe.Hour() || back.Minute() != probe.Minute() {
		return Layout{}, fmt.Errorf("%q does not give a month, day, hour and minute; write it like %q or %q", text, "%d.%m.%Y %H:%M:%S", "02.01.2006 15:04:05")
	}
	return Layout{layout, back.Year() != 0, strings.Contains(layout, "Z07") || strings.Contains(layout, "-07"), strings.Contains(layout, "MST")}, nil
}

// Read reads all of text as one stamp.
func (l *Layout) Read(text []byte) Stamp {
	if l.layout == "" {
		return Stamp{}
	}
	t, err := time.ParseInLocation(l.layout, string(text), time.UTC)
	if err != nil {
		return Stamp{}
	}
	s, year := Stamp{Kind: Zoneless}, t.Year()
	if !l.hasYear {
		s.Kind, year = Yearless, PlaceholderYear
	}
	date, ok := midnight(year, int(t.Month()), t.Day())
	if !ok {
		return Stamp{}
	}
	if s.Nanos = date + int64(t.Hour()*3600+t.Minute()*60+t.Second())*second + int64(t.Nanosecond()); t.Nanosecond() != 0 {
		s.Digits = 9
	}
	name, offset := t.Zone()
	if zone := ZoneNamed(name); l.hasName && !l.hasOffset && zone != nil {
		_, offset = t.In(zone).Zone()
	} else if !l.hasOffset {
		return s
	}
	if !l.hasYear {
		return s
	}
	return s.inZone(int64(offset) * second)
}
