package main

import (
	"time"

	"braid/model/zone"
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

func (z *zoneValue) Set(text string) (err error) {
	z.Location, err = zone.Parse(text)
	return err
}
