package format

import (
	"bytes"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
)

// chooseDateOrder works out how to read the source's dates, where they are like 05/06/24.
func (d *Dialect) chooseDateOrder(data []byte) {
	var vote stamp.OrderVote
	if d.Envelope.IsExport() || d.Envelope.Syntax == envelope.Team {
		voteOnEnvelopes(&vote, data, *d)
		d.Envelope.DateOrder, d.OrderInDoubt = vote.Result()
		return
	}
	const tail = 4 << 10 // the last lines show whether it is the days or the months that go by
	if voteOnLines(&vote, data[:min(len(data), longLine)], *d) {
		voteOnLines(&vote, data[max(0, len(data)-tail):], *d)
	}
	d.DateOrder, d.OrderInDoubt = vote.Result()
}

// voteOnLines gives up on a text whose first few lines have no such date.
func voteOnLines(vote *stamp.OrderVote, text []byte, dialect Dialect) (voted bool) {
	const patience = 10
	var l line
	others := 0
	for each := range bytes.Lines(bytes.TrimPrefix(text, byteOrderMark)) {
		if l.unwrap(each, dialect, true); l.Outer.Kind != stamp.None {
			break
		}
		_, afterLevel, _ := bytes.Cut(l.Payload, []byte(" "))
		if vote.Add(bytes.TrimPrefix(l.Payload, []byte("["))) || scan.SkipCapitals(l.Payload, 0) > 2 && vote.Add(bytes.TrimLeft(afterLevel, " [")) {
			voted = true
		} else if others++; others == patience && !voted {
			break
		}
	}
	return voted
}

func voteOnEnvelopes(vote *stamp.OrderVote, data []byte, dialect Dialect) {
	const most = 100_000
	for l := range firstLines(data, dialect, most) {
		if !l.enclosed {
			continue
		}
		written := l.reader.Parts[envelope.Time]
		if l.reader.HasTimeLayout() || written != nil && !vote.Add(written) {
			return
		}
		if written != nil && l.Inner.Kind > stamp.Uptime {
			vote.Agree(written, l.Inner)
		}
	}
}
