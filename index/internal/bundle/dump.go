package bundle

import (
	"bytes"
	"cmp"
	"regexp"
	"sync"

	"braid/index/internal/bundle/layout"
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

// startsDump reports whether a text may be a dump though it does not start with nodes that braid knows for such:
// they can be in an old spelling, a list of none, or behind a warning that kubectl wrote to the same file.
func startsDump(head []byte) bool {
	for _, mark := range [...]string{`"NodeList"`, "kind: NodeList", `"/api/v1/nodes"`, "selfLink: /api/v1/nodes\n", "\n" + dumpStart} {
		if bytes.Contains(head, []byte(mark)) {
			return true
		}
	}
	return false
}

// dump is the state of splitting one.
type dump struct {
	*reader
	file *fileResult
	sectionCursor
	fault error
}

// splitDump makes a part of each container's log and of each list of events, and takes in the other objects.
func (r *reader) splitDump(f *fileResult, text []byte) error {
	d := &dump{reader: r, file: f, sectionCursor: sectionCursor{text: text}}
	before, marker, rest := cutAtStartMarker(bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")))
	d.addBetween(before)
	for marker != nil {
		writer := &layout.PathInfo{Container: string(marker[1]), Namespace: string(marker[2]), Pod: string(marker[3]), FromAnyNode: true}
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

func (d *dump) addLog(writer *layout.PathInfo, log []byte) {
	if len(bytes.TrimSpace(log)) > 0 {
		d.file.parts = append(d.file.parts, part{d.section(log), writer})
	}
}

// addBetween reads what stands outside the markers. Whatever is not an object is kept as log lines.
func (d *dump) addBetween(text []byte) {
	if end := bytes.Index(text, []byte("\n{\n")) + 1; end > 0 && !objects.StartsJSON(text) && objects.KindOf(text) == objects.NoObject {
		d.addLog(nil, text[:end]) // what kubectl wrote to standard error
		text = text[end:]
	}
	if objects.KindOf(text) == objects.NoObject && !objects.StartsList(text) {
		d.addLog(nil, text)
		d.readOldSpelling(text)
		return
	}
	for document := range objects.Documents(text) {
		if kind := objects.KindOf(document); kind == objects.NoObject && !objects.StartsList(document) {
			d.addLog(nil, document)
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
