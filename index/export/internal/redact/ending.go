package redact

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

// trust is how far a last label shows that a dotted word is a domain. The public suffix list says which
// endings exist, but many of them also end the names of files, fields and units (.sh, .name, .target).
type trust uint8

const (
	noEnding   trust = iota
	wordEnding       // needs two labels before it
	realEnding
)

var (
	// sureEndings end a domain wherever they stand, as in host.example.com.log.
	sureEndings = set("com net org edu gov mil io biz local internal lan corp localdomain intranet arpa svc")
	// privateEndings are reserved, or in use though nobody has registered them.
	privateEndings = map[string]trust{"example": realEnding, "invalid": realEnding, "localhost": realEnding,
		"test": wordEnding, "testing": wordEnding, "home": wordEnding, "private": wordEnding, "lab": wordEnding, "stage": wordEnding}
	// wordEndings are in the list, and are also common after one dot in programs' text.
	wordEndings = set(`ac am as cc cf do in md mk ml mm ms pm ps py rs sh so st tc tf to build channel click direct docs download email
		exchange fail global group help here hot info int link management network now one page play plus prod report run security
		select services storage stream top zone`)
	// fieldEndings are in the list, and end far more fields, methods and files than hosts.
	fieldEndings = set(`id sd pid pub host events name target data map new read save call open search watch java zip mov next free date day
		total active final post phone property style family properties audio video photo menu drive dot bar foo box like`)
)

// endsDomain reports whether a dotted name, which starts at start, is a domain by its last label.
func (s *scanner) endsDomain(start int, name string) bool {
	lastDot := strings.LastIndexByte(name, '.')
	switch s.trustIn(name[lastDot+1:]) {
	case noEnding:
		return false
	case wordEnding:
		isFile := s.at(start-1) == '/' && s.at(start-2) != '/' && lastDot == len(name)-len(".sh")
		return strings.IndexByte(name, '.') < lastDot && !isFile && name == strings.ToLower(name)
	}
	return true
}

func (s *scanner) trustIn(label string) trust {
	const mostEndings = 1 << 12
	if len(label) < 2 || classes[label[0]]&lower == 0 || !isLetters(label) && !strings.HasPrefix(label, "xn--") {
		return noEnding
	}
	level, ok := s.endings[label]
	if !ok {
		if s.endings == nil || len(s.endings) == mostEndings {
			s.endings = map[string]trust{}
		}
		level = judgeEndingLabel(label)
		s.endings[strings.Clone(label)] = level
	}
	return level
}

func judgeEndingLabel(label string) trust {
	// Some countries (.za) are listed only with a label before them.
	_, listed := publicsuffix.PublicSuffix("example.org." + label)
	switch {
	case !listed || fieldEndings[label]:
		return privateEndings[label]
	case wordEndings[label]:
		return wordEnding
	}
	return realEnding
}
