package bundle

import (
	"bytes"
	"regexp"
	"sync"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
)

// `minikube logs` puts several logs in one file, each under a heading, as tail and head do when given several files:
//
//	==> kubelet <==
//	==> etcd [5c1e0a7d93b2] <==
//	==> /var/log/pods/shop_cart-0_UID/web/0.log <==
//
// minikube 1.9 to 1.31 start each heading, and the line below it, with "* ".
var sectionHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\* )?==> ([^\n]{1,300}?)(?: \["?([0-9a-f]{12,64})[^\n]*\])? <==\r?(?:\n|\z)`)
})

// section is a heading and the text under it. The text before the first heading has none.
type section struct {
	title, containerID string
	text               []byte
}

// hasSections reports whether a text has headings, after no more than a bug report's prose. `tail -f` writes one each time
// that it changes files, and so many would make too many sources.
func hasSections(text []byte) bool {
	const longestProse, mostSections = 64 << 10, 2000
	_, found, _ := cutAtHeading(text[:min(len(text), longestProse)])
	return found != nil && bytes.Count(text, []byte("==> ")) <= mostSections
}

// cutAtHeading gives the next heading as its submatches, or nil.
func cutAtHeading(text []byte) (before []byte, heading [][]byte, after []byte) {
	for from := 0; ; {
		n := bytes.Index(text[from:], []byte("==> "))
		if n < 0 {
			return text, nil, nil
		}
		start := from + n
		from = start + 1
		if bytes.HasSuffix(text[:start], []byte("* ")) {
			start -= 2
		}
		if start == 0 || text[start-1] == '\n' {
			const longestHeading = 512
			if heading = sectionHeading().FindSubmatch(text[start:min(start+longestHeading, len(text))]); heading != nil {
				return text[:start], heading, text[start+len(heading[0]):]
			}
		}
	}
}

func cutSections(text []byte) []section {
	before, heading, rest := cutAtHeading(bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")))
	sections := []section{{text: before}}
	for heading != nil {
		s := section{title: string(heading[1]), containerID: string(heading[2])}
		s.text, heading, rest = cutAtHeading(rest)
		sections = append(sections, s)
	}
	for i, s := range sections {
		for _, blank := range [...]string{"* \n", "* \r\n"} { // the line before a heading
			s.text = bytes.TrimSuffix(s.text, []byte(blank))
		}
		sections[i].text = bytes.TrimPrefix(s.text, []byte("* "))
	}
	return sections
}

// spansWithin gives the parts of some spans of a file that lie in one of its sections, as spans of that.
func spansWithin(spans []objects.Span, section Source) (within []objects.Span) {
	for _, span := range spans {
		span.Start, span.End = max(span.Start-int(section.Offset), 0), min(span.End-int(section.Offset), len(section.Data))
		if span.Start < span.End {
			within = append(within, span)
		}
	}
	return within
}

// withoutStars undoes what minikube 1.9 to 1.19 did when its output was not a terminal: a "* " before every line.
func (r *reader) withoutStars(text []byte) ([]byte, error) {
	if bytes.Count(text, []byte("\n* ")) <= bytes.Count(text, []byte("\n"))/2 {
		return text, nil
	}
	bare := bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("* ")), []byte("\n* "), []byte("\n"))
	return r.keep(content{Reader: bytes.NewReader(bare), size: int64(len(bare))})
}

// splitSections makes a part of each section.
func (r *reader) splitSections(f *fileResult, whole []byte) error {
	text, err := r.withoutStars(whole)
	sections := cutSections(text)
	machine := describeMachine(sections)
	covered := f.addPrinted(text)
	cursor := sectionCursor{text: text}
	for _, s := range sections {
		if len(bytes.TrimSpace(s.text)) == 0 {
			continue
		}
		source := cursor.section(s.text)
		source.Whole, source.Covered = whole, spansWithin(covered, source)
		writer := machine.writerOf(s)
		writer.Role = layout.Log
		f.parts = append(f.parts, part{source, &writer})
	}
	f.Reason = ""
	return err
}
