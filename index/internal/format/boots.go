package format

import (
	"bytes"
	"time"

	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
)

// Boot is one run of a kernel, in a log whose stamps are uptimes.
type Boot struct {
	Offset int   // of its first line
	Time   int64 // from which its uptimes count
	Known  bool
}

// clockAnchors are the kernel's messages that give a Unix time, in parentheses, beside their uptime. The better is first.
var clockAnchors = [...]*scan.Literal{scan.NewLiteral("setting system clock to "), scan.NewLiteral(" audit(")}

// Boots divides a kernel log where its uptime starts again, as a serial console's does, and dates each part.
func Boots(data []byte) (boots []Boot) {
	var l line
	var fr frame
	previous, anchor := int64(stamp.Undated), 0
	for f := newFramer(data, Position{}, len(data), Dialect{}); f.next(&fr); {
		l.read(data[fr.start:fr.end], Dialect{}, fr.odd)
		uptime := l.stamp()
		if uptime.Kind != stamp.Uptime {
			continue
		}
		if len(boots) == 0 || uptime.Nanos < previous/2 && previous-uptime.Nanos > int64(time.Second) {
			boots, anchor = append(boots, Boot{Offset: fr.start}), len(clockAnchors)
		}
		previous = uptime.Nanos
		for i, better := range clockAnchors[:anchor] {
			if at := better.Index(l.Payload); at >= 0 {
				_, epoch, _ := bytes.Cut(l.Payload[at:], []byte("("))
				if now, end := stamp.ReadEpoch(epoch); end > 0 {
					boot := &boots[len(boots)-1]
					boot.Time, boot.Known, anchor = now.Nanos-uptime.Nanos, true, i
					break
				}
			}
		}
	}
	return boots
}
