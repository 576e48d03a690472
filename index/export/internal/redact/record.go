package redact

import (
	"slices"
	"strings"

	"braid/model"
)

// Record redacts every key that an export writes, and empties the fields that it does not.
func (r *Redactor) Record(record *model.Record) {
	for _, name := range [...]*string{&record.Node, &record.Namespace, &record.Pod, &record.PodUID, &record.Container,
		&record.Component, &record.Subsystem, &record.Caller, &record.Source} {
		*name = r.name(*name)
	}
	if line := strings.TrimSpace(record.Message); isLastKeyLine(line) {
		standIn := r.standIn(value{kindKey, line})
		record.Message, record.Raw = standIn, strings.ReplaceAll(record.Raw, line, standIn)
	}
	message := record.Message
	r.inMessage = append(r.inMessage[:0], r.find(message)...)
	record.Message = r.replace(message, r.inMessage)
	if inRaw, ok := r.findAgain(record.Raw, message); ok {
		record.Raw = r.replace(record.Raw, inRaw)
	} else if record.Raw = record.Message; !record.Time.IsZero() {
		record.Raw = record.Time.Format(model.TimeLayout) + " " + record.Message
	}
	record.Text, record.Fields = "", nil
}

// findAgain finds the values in raw, and with them all that were found in its message. It fails where raw spells one
// otherwise: escaped, or cut in two by a wrapper. No part of such a line can be trusted.
func (r *Redactor) findAgain(raw, message string) (matches []match, ok bool) {
	const (
		shortest     = 4  // a shorter text would be found in the stamp
		mostSearches = 16 // so that a huge record is not quadratic
	)
	matches = r.find(raw)
	if slices.EqualFunc(matches, r.inMessage, func(a, b match) bool { return a.value == b.value }) || len(r.inMessage) == 0 {
		return matches, true
	}
	found := map[value]bool{}
	for _, m := range matches {
		found[m.value] = true
	}
	searches := 0
	for _, m := range r.inMessage {
		if found[m.value] {
			continue
		}
		found[m.value] = true
		spelling := message[m.start:m.end]
		if searches++; searches > mostSearches || len(spelling) < shortest || !strings.Contains(raw, spelling) {
			return nil, false
		}
		for end := 0; ; {
			at := strings.Index(raw[end:], spelling)
			if at < 0 {
				break
			}
			end += at + len(spelling)
			matches = append(matches, match{end - len(spelling), end, m.value})
		}
	}
	return matches, true
}

func (r *Redactor) name(text string) string {
	const mostNames = 1 << 14
	redacted, ok := r.names[text]
	if !ok {
		if len(r.names) == mostNames {
			clear(r.names)
		}
		text = strings.Clone(text)
		redacted = r.Text(text)
		r.names[text] = redacted
	}
	return redacted
}
