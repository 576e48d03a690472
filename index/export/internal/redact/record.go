package redact

import (
	"slices"
	"strconv"
	"strings"

	"braid/model"
)

// Record redacts a record, and empties its Text and Fields, which most exports do not write.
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
	r.inMessage = append(r.inMessage[:0], r.scanner.scan(message)...)
	record.Message = r.replace(message, r.inMessage)
	if inRaw, ok := r.findAgain(record.Raw, message); ok {
		record.Raw = r.replace(record.Raw, inRaw)
	} else if record.Raw = record.Message; !record.Time.IsZero() {
		record.Raw = record.Time.Format(model.TimeLayout) + " " + record.Message
	}
	record.Text, record.Fields = "", nil
}

// RecordWithFields is Record that keeps Text and Fields, redacted. They hold until the next call.
func (r *Redactor) RecordWithFields(record *model.Record) {
	message, text, fields := record.Message, record.Text, record.Fields
	r.Record(record)
	r.fields = r.fields[:0]
	for _, f := range fields {
		redacted := model.Field{Key: r.partOf(message, f.Key), Value: r.partOf(message, f.Value)}
		if level := r.scanner.secrecyOf(f.Key); level >= token && !strings.HasPrefix(f.Value, "{") && level.hides(f.Value, false) &&
			!strings.Contains(redacted.Value, standInPrefix) {
			redacted.Value = r.standIn(value{level.kind(), f.Value})
		}
		r.fields = append(r.fields, redacted)
	}
	record.Text, record.Fields = r.partOf(message, text), r.fields
}

// partOf redacts a part of the message at hand, and hides in it all that was found in the whole.
func (r *Redactor) partOf(message, part string) string {
	const mostSearches = 64 // so that a huge record is not quadratic; addresses need no context to be found
	matches, searches := r.scanner.scan(part), 0
	for _, m := range r.inMessage {
		written := message[m.start:m.end]
		if m.kind.isSecret() && strconv.Quote(part) == `"`+written+`"` {
			return r.standIn(m.value)
		}
		if searches++; m.kind.isSecret() || searches <= mostSearches {
			matches = appendOccurrences(matches, part, written, m.value)
		}
	}
	return r.replace(part, matches)
}

func appendOccurrences(matches []match, text, written string, v value) []match {
	for end := 0; len(written) >= shortestSecret || text == written; {
		at := strings.Index(text[end:], written)
		if at < 0 {
			break
		}
		end += at + len(written)
		matches = append(matches, match{end - len(written), end, v})
	}
	return matches
}

// findAgain finds the values in raw, and with them all that were found in its message. It fails where raw spells one
// otherwise: escaped, or cut in two by a wrapper. No part of such a line can be trusted.
func (r *Redactor) findAgain(raw, message string) (matches []match, ok bool) {
	const mostSearches = 16 // so that a huge record is not quadratic
	matches = r.scanner.scan(raw)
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
		if searches++; searches > mostSearches || len(spelling) < shortestSecret || !strings.Contains(raw, spelling) {
			return nil, false
		}
		matches = appendOccurrences(matches, raw, spelling, m.value)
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
