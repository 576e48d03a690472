package main

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // containers often have no zone files
)

// zoneValue is a flag that takes a zone's name or an offset.
type zoneValue struct{ *time.Location }

func (z *zoneValue) Type() string { return "zone" }

func (z *zoneValue) String() string {
	if z.Location == nil {
		return ""
	}
	return z.Location.String()
}

func (z *zoneValue) Set(text string) error {
	offset := strings.TrimPrefix(strings.ToUpper(text), "UTC")
	if offset == "" && text != "" {
		offset = "Z"
	} else if len(offset) == len("+2") || strings.IndexByte(offset, ':') == len("+2") {
		offset = offset[:1] + "0" + offset[1:]
	}
	for _, layout := range []string{"Z07:00", "Z0700", "Z07"} {
		if t, err := time.ParseInLocation(layout, offset, time.UTC); err == nil {
			_, seconds := t.Zone()
			z.Location = time.FixedZone(text, seconds)
			return nil
		}
	}
	if strings.EqualFold(text, "local") {
		text = "Local"
	}
	location, err := time.LoadLocation(text)
	if err != nil || text == "" {
		return errors.New("not a zone: write a name such as Europe/Oslo, or an offset such as +02:00")
	}
	z.Location = location
	return nil
}
