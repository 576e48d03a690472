// Package zone reads a time zone as people write it, the same way in a flag and in the explorer.
package zone

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // containers often have no zone files
)

// Parse reads a name such as Europe/Oslo, "local", or an offset such as +02:00, -5 or UTC+5:30.
func Parse(text string) (*time.Location, error) {
	offset := strings.TrimPrefix(strings.ToUpper(text), "UTC")
	if offset == "" && text != "" {
		offset = "Z"
	} else if len(offset) == len("+2") || strings.IndexByte(offset, ':') == len("+2") {
		offset = offset[:1] + "0" + offset[1:]
	}
	for _, layout := range []string{"Z07:00", "Z0700", "Z07"} {
		if t, err := time.ParseInLocation(layout, offset, time.UTC); err == nil {
			_, seconds := t.Zone()
			return time.FixedZone(text, seconds), nil
		}
	}
	if strings.EqualFold(text, "local") {
		text = "Local"
	}
	location, err := time.LoadLocation(text)
	if err != nil || text == "" {
		return nil, errors.New("not a zone: write a name such as Europe/Oslo, or an offset such as +02:00")
	}
	return location, nil
}
