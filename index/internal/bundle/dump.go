package bundle

import (
	"bytes"
	"cmp"
	"regexp"
	"sync"

	"braid/index/internal/objects"
)

// `kubectl cluster-info dump` puts each container's log between two markers,
// in a file for each pod or in one stream, with the objects in between.
const (
	dumpStart = "==== START logs for "
	dumpEnd   = "==== END logs for "
)

// Early releases named no container.
var dumpMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^` + dumpStart + `(?:container (\S+) of pod )?([^\s/]+)/(\S+) ====\r?(?:\n|\z)`)
})

// dump is the state of splitting one.
type dump struct {
	*reader
	file         *fileResult
	text         []byte
	offset, line int // how far newlines have been counted
	fault        error
}

// splitDump makes a part of each container's log and of each list of events, and takes in the other objects.
func (r *reader) splitDump(f *fileResult, text []byte) error {
	d := &dump{reader: r, file: f, text: text}
	before, marker, rest := cutAtStartMarker(bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")))
	d.addBetween(before)
	for marker != nil {
		writer := part{container: string(marker[1]), namespace: string(marker[2]), pod: string(marker[3])}
		var section []byte
		section, marker, rest = cutAtStartMarker(rest)
		// The end marker stands on the log's last line if that had no newline.
		log, after, _ := bytes.Cut(section, []byte(dumpEnd))
		_, after, _ = bytes.Cut(after, []byte("\n"))
		d.addLog(writer, log)
		d.addBetween(after)
	}
	return d.fault
}

// cutAtStartMarker gives the next marker as its submatches, or nil.
func cutAtStartMarker(text []byte) (before []byte, marker [][]byte, after []byte) {
	const longestMarker = 512
	for start := 0; ; start++ {
		n := bytes.Index(text[start:], []byte(dumpStart))
		if n < 0 {
			return text, nil, nil
		}
		start += n
		line := text[start:min(start+longestMarker, len(text))]
		if end := bytes.IndexByte(line, '\n'); end >= 0 {
			line = line[:end+1]
		}
		if start == 0 || text[start-1] == '\n' {
			if marker = dumpMarker().FindSubmatch(line); marker != nil {
				return text[:start], marker, text[start+len(line):]
			}
		}
	}
}

// section gives the offset and line of a slice of the dump. Slices must come in the order of the text.
func (d *dump) section(data []byte) Source {
	offset := cap(d.text) - cap(data)
	d.line += bytes.Count(d.text[d.offset:offset], []byte("\n"))
	d.offset = offset
	return Source{Data: data, Offset: int64(offset), Line: d.line}
}

func (d *dump) addLog(p part, log []byte) {
	if len(bytes.TrimSpace(log)) > 0 {
		p.Source = d.section(log)
		d.file.parts = append(d.file.parts, p)
	}
}

// addBetween reads what stands outside the markers. Whatever is not an object is kept as log lines.
func (d *dump) addBetween(text []byte) {
	if objects.KindOf(text) == objects.NoObject && !objects.StartsList(text) {
		d.addLog(part{}, text)
		d.readOldSpelling(text)
		return
	}
	for document := range objects.Documents(text) {
		if kind := objects.KindOf(document); kind == objects.NoObject && !objects.StartsList(document) {
			d.addLog(part{}, document)
		} else {
			d.fault = cmp.Or(d.fault, d.addObjects(d.file, kind, d.section(document)))
		}
	}
}

// readOldSpelling takes the lists of an old release of kubectl out of the log that was just added.
// That stays a source, as it was for the first release, which has it in its fingerprint.
func (d *dump) readOldSpelling(text []byte) {
	if !objects.StartsJSON(text) || !bytes.Contains(text, []byte(`"Items": `)) {
		return
	}
	log := &d.file.parts[len(d.file.parts)-1].Source
	for document := range objects.Documents(text) {
		if start := cap(text) - cap(document); objects.StartsJSON(document) {
			log.Covered = append(log.Covered, objects.Span{Start: start, End: min(start+len(document)+1, len(text))})
			d.fault = cmp.Or(d.fault, d.addObjects(d.file, objects.NoObject, d.section(document)))
		}
	}
}
