package format

import (
	"slices"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/stamp"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// LooksLikeRecord reports whether only a log would have a line: some format reads a time or a level in it,
// and there is more to the line than that.
func LooksLikeRecord(text []byte) bool {
	var l line
	l.read(text, Dialect{}, true)
	switch {
	case scan.SkipLetters(text, 0) == len(text):
		return false
	case l.Kind != wrapper.None || l.Severity != model.Unknown:
		return true
	case text[0] == '{':
		return hasRecordKey(text)
	case l.Inner.Kind != stamp.None:
		_, end := stamp.ReadAny(text, stamp.UsualOrder)
		return end < len(text) || l.Inner.Digits > 0 || scan.IsDigit(text[0]) // the output of date(1) is no log
	}
	return slices.ContainsFunc(journalMarkers, func(marker string) bool { return scan.HasPrefix(text, marker) })
}

var journalMarkers = []string{"-- Logs begin", "-- Journal begins", "-- Boot "}

// hasRecordKey judges JSON by its keys, since the line may be cut off before a wrapper has all that it needs.
func hasRecordKey(object []byte) bool {
	for m := jsonwalk.Members(object); m.Next(); {
		switch string(m.Key) {
		case "auditID", "braid", "__CURSOR", "MESSAGE":
			return true
		}
		if payload.IsTimeOrLevelKey(m.Key) {
			return true
		}
	}
	return scan.HasPrefix(object, `{"log":`)
}

// HasEnvelopes reports whether a file starts as an export, or with a tool's prefix before each line.
func HasEnvelopes(head []byte) bool { return envelope.Detect(head).Syntax != envelope.None }
