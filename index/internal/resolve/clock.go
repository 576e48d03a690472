package resolve

import (
	"time"

	"braid/index/internal/format"
	"braid/index/internal/format/stamp"
)

// clock turns one source's stamps into Unix time.
type clock struct {
	yearRule
	zone      *time.Location
	boots     []format.Boot // the current one, and those after it
	repeating bool

	cachedStep, lastInZone           int64
	offsets                          [2]int64 // the zone's at that step; they differ in an hour that comes twice
	cachedDay, thisYear, earlierYear int64    // what to add to a yearless stamp of that day
}

// absolute supplies a stamp's year and zone. It is called in order of position.
func (c *clock) absolute(nanos int64, kind stamp.Kind) int64 {
	switch kind {
	case stamp.Yearless:
		return c.inZone(c.inYear(nanos))
	case stamp.Zoneless:
		return c.inZone(nanos)
	}
	return nanos
}

// sinceBoot dates an uptime, where its boot has a time. It is called in order of start, the record's place in its source.
func (c *clock) sinceBoot(uptime int64, start int) (int64, bool) {
	for len(c.boots) > 1 && c.boots[1].Offset <= start {
		c.boots = c.boots[1:]
	}
	if len(c.boots) == 0 || !c.boots[0].Known {
		return 0, false
	}
	return c.boots[0].Time + uptime, true
}

// inYear chooses for each stamp by itself: merged journals step back and forth across New Year.
func (c *clock) inYear(yearless int64) int64 {
	if c.walk.year != 0 {
		c.walk.step(yearless) // its year changes only with the day
	}
	if today := yearless / dayNanos; today != c.cachedDay {
		c.cachedDay = today
		c.thisYear, c.earlierYear = c.shifts(today * dayNanos)
	}
	if yearless+c.thisYear > c.latest {
		return yearless + c.earlierYear
	}
	return yearless + c.thisYear
}

func (c *clock) inZone(wall int64) int64 {
	if c.zone == nil {
		return wall
	}
	if step := wall / stamp.ZoneStep; step != c.cachedStep {
		c.cachedStep, c.offsets = step, offsetsAt(stamp.Time(step*stamp.ZoneStep), c.zone)
	}
	// When the clocks go back, the hour is the first one until the stamps go back too.
	c.repeating = c.offsets[0] != c.offsets[1] && (c.repeating || wall-c.offsets[0] < c.lastInZone-stamp.ZoneStep)
	if c.lastInZone = wall - c.offsets[0]; c.repeating {
		c.lastInZone = wall - c.offsets[1]
	}
	return c.lastInZone
}

// offsetsAt returns the offsets with which a zone shows a wall clock: the first time, and the last.
func offsetsAt(wall time.Time, zone *time.Location) [2]int64 {
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(wall.AddDate(0, 0, -1)), offsetAt(wall.AddDate(0, 0, 1))
	switch {
	case offsetAt(wall.Add(-before)) != before:
		before = after
	case offsetAt(wall.Add(-after)) != after:
		after = before
	}
	return [2]int64{int64(before), int64(after)}
}
