package bundle

import (
	"bytes"
	"cmp"
	"strings"
	"time"
	_ "time/tzdata" // a bundle's zone must not depend on what the viewer has installed

	"braid/index/internal/bundle/layout"
	"braid/index/internal/format/stamp"
)

// metadata is what a small file, such as a timestamp or a hostname, says of every file in a folder. Any field can be zero.
type metadata struct {
	collected time.Time
	started   time.Time // when the collection began, where that is stated too
	node      string
	zone      *time.Location
	offset    *time.Location // at the time of collection: second best to a zone

	wallClock, utcClock time.Time // one moment, as the node shows it and in UTC

	holdsNodes bool // each folder in this one is named after a node
}

func readMetadata(pathInfo layout.PathInfo, head []byte) metadata {
	text := strings.TrimSpace(strings.TrimPrefix(string(head), "\ufeff"))
	switch pathInfo.Role {
	case layout.Timestamp:
		return readTimestamps(text)
	case layout.Date:
		return readDate(text)
	case layout.UTCDate:
		return metadata{utcClock: readDate(text).wallClock}
	case layout.Zone:
		return metadata{zone: readZone(head, text)}
	case layout.BesideNodeFolders:
		return metadata{holdsNodes: true}
	case layout.Hostname:
		if words := strings.Fields(text); len(words) == 1 && !strings.HasPrefix(text, "localhost") {
			return metadata{node: words[0]}
		}
		return metadata{node: hostOfUname(text)}
	}
	return metadata{node: pathInfo.Node}
}

// metadataOfLink reads the zone from where /etc/localtime points.
func metadataOfLink(role layout.Role, target string) metadata {
	if _, name, found := strings.Cut(target, "zoneinfo/"); found && role == layout.Zone {
		return metadata{zone: zoneNamed(name)}
	}
	return metadata{}
}

func (n metadata) describe() string {
	switch {
	case !n.collected.IsZero():
		return "not a log; it says that the bundle was collected on " + n.collected.UTC().Format(time.DateOnly)
	case n.zone != nil || !n.utcClock.IsZero():
		return "not a log; it gives the node's time zone"
	case n.holdsNodes:
		return "not a log; it shows that each folder beside it is a node's"
	case n.node != "":
		return "not a log; it gives the node's name"
	}
	return "not a log, and it says nothing that braid can use"
}

// fill sets the fields that n lacks from other metadata.
func (n *metadata) fill(from metadata) {
	if n.collected.IsZero() {
		n.collected = from.collected
	}
	if n.node == "" {
		n.node = from.node
	}
	if n.zone == nil {
		n.zone = from.zone
	}
	if n.offset == nil {
		n.offset = from.offset
	}
}

// join merges in what another file says of the same folder.
func (n *metadata) join(other metadata) {
	n.fill(other)
	n.holdsNodes = n.holdsNodes || other.holdsNodes
	n.wallClock, n.utcClock = cmp.Or(n.wallClock, other.wallClock), cmp.Or(n.utcClock, other.utcClock)
	const zoneStep, furthestZone = 15 * time.Minute, 14 * time.Hour
	ahead := n.wallClock.Sub(n.utcClock).Round(zoneStep)
	if n.offset == nil && !n.utcClock.IsZero() && ahead.Abs() <= furthestZone {
		seconds := int(ahead.Seconds())
		n.offset = time.FixedZone(n.utcClock.In(time.FixedZone("", seconds)).Format("-07:00"), seconds)
	}
}

// readTimestamps reads lines such as "2024-05-14 12:00:00.5 +0200 CEST m=+1.5". Each run of oc appends one.
func readTimestamps(text string) (m metadata) {
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		t, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(words[:min(len(words), 3)], " "))
		if err != nil {
			t, err = time.Parse(time.RFC3339, strings.TrimSpace(line))
		}
		if err == nil && t.After(m.collected) {
			m.collected = t.UTC()
			m.started = cmp.Or(m.started, m.collected)
		}
	}
	return m
}

// readDate reads what date(1) prints in the C and English locales.
func readDate(text string) metadata {
	line, _, _ := strings.Cut(text, "\n")
	words := strings.Fields(line)
	for _, form := range []string{
		"Mon Jan 2 15:04:05 ZONE 2006", "Mon Jan 2 03:04:05 PM ZONE 2006",
		"Mon 2 Jan 15:04:05 ZONE 2006", "Mon 2 Jan 2006 03:04:05 PM ZONE", "Mon 2 Jan 2006 15:04:05 ZONE",
	} {
		before, _, _ := strings.Cut(form, "ZONE")
		if i := strings.Count(before, " "); i < len(words) {
			if t, err := time.Parse(form, strings.Replace(strings.Join(words, " "), " "+words[i], " ZONE", 1)); err == nil {
				return metadata{collected: t, wallClock: t, offset: stamp.ZoneNamed(words[i])}
			}
		}
	}
	return metadata{}
}

// readZone reads a TZif file, the output of timedatectl, or a bare name.
func readZone(head []byte, text string) *time.Location {
	if zone, err := time.LoadLocationFromTZData("the node's zone", bytes.Clone(head)); err == nil {
		return zone
	}
	if _, after, found := strings.Cut(text, "Time zone:"); found {
		text = after
	}
	name, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return zoneNamed(name)
}

func zoneNamed(name string) *time.Location {
	if name == "" || name == "Local" || name == "localtime" { // these would be the viewer's
		return nil
	}
	zone, _ := time.LoadLocation(name) // nil for a name that is no zone's
	return zone
}
