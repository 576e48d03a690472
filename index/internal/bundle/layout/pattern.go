package layout

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// matcher is a compiled rule.
type matcher struct {
	segments []segment
	subtree  bool // the pattern ends in "/**"
	info     PathInfo
}

// segment matches one name of a path, in the cheapest of three ways.
type segment struct {
	names   []string // one of these
	pattern func() *regexp.Regexp
	needle  string // which every name that fits the pattern holds
	field   string // with neither, any name; it goes to this field of the PathInfo
}

var placeholders = strings.NewReplacer(
	".", `\.`, "*", `.*`, "(", "(?:",
	"{node}", `(?P<node>.+)`,
	"{namespace}", `(?P<namespace>[a-z0-9-]+)`,
	"{pod}", `(?P<pod>[a-z0-9.-]+)`,
	"{container}", `(?P<container>[a-z0-9-]+?)`,
	"{uid}", `(?P<uid>[0-9a-f-]{32,36})`,
	"{id}", `(?P<id>[0-9a-f]{12,64})`,
	"{component}", `(?P<component>.+?)`,
	"{namespace-pod}", `(?P<joined>.+?)`,
	"{pod-container}", `(?P<both>[a-z0-9.-]+?)`,
	"{pod-or-container}", `(?P<either>[a-z0-9.-]+?)`,
)

// compile reads a pattern. Each of its segments is a regular expression for a whole name, in which "." is itself,
// "*" is any text and a placeholder fills a field of the PathInfo. A last segment "**" is anything below.
// The file's own name is matched without a compression's extension.
func compile(r rule) matcher {
	pattern, subtree := strings.CutSuffix(r.pattern, "/**")
	m := matcher{subtree: subtree, info: r.info}
	for text := range strings.SplitSeq(pattern, "/") {
		var s segment
		switch choices := strings.TrimSuffix(strings.TrimPrefix(text, "("), ")"); {
		case text == "*":
		case text == "{node}" || text == "{namespace}" || text == "{pod}" || text == "{container}":
			s.field = strings.Trim(text, "{}")
		case !strings.ContainsAny(choices, `*{()[?+\`):
			s.names = strings.Split(choices, "|")
		default:
			s.pattern = sync.OnceValue(func() *regexp.Regexp {
				return regexp.MustCompile("(?s)^" + placeholders.Replace(text) + "$")
			})
			s.needle = longestLiteral(text)
		}
		m.segments = append(m.segments, s)
	}
	m.info.Height = len(m.segments)
	if m.segments[0].field == "node" {
		m.info.Height--
	}
	return m
}

var wildcards = regexp.MustCompile(`\{[a-z-]+\}|\([^)]*\)\??|\\d\+|\*`)

// longestLiteral prefers text other than ".log", which most names hold.
func longestLiteral(pattern string) (longest string) {
	for _, literal := range wildcards.Split(pattern, -1) {
		if literal = strings.TrimSuffix(literal, ".log"); len(literal) > len(longest) {
			longest = literal
		}
	}
	return longest
}

// match fills in info if the rule fits a path, whose segments from root on are within the user's PATH.
func (m *matcher) match(path []string, root int, info *PathInfo) bool {
	last, first := len(path), len(path)
	if m.subtree {
		// A folder far above the PATH is the user's own, and one that the user asks for is not to be skipped.
		last, first = len(path)-1, root
		if m.info.Role == Skip {
			first++
		}
	}
	for end := last; end >= max(first, len(m.segments)); end-- {
		if names := path[end-len(m.segments) : end]; m.mayFit(names) {
			if found, ok := m.capture(names); ok {
				*info = found
				return true
			}
		}
	}
	return false
}

// mayFit is the quick test that nearly every path fails.
func (m *matcher) mayFit(names []string) bool {
	for i := range m.segments {
		s := &m.segments[i]
		if s.names != nil && !slices.Contains(s.names, names[i]) || s.needle != "" && !strings.Contains(names[i], s.needle) {
			return false
		}
	}
	return true
}

func (m *matcher) capture(names []string) (PathInfo, bool) {
	info := m.info
	for i, s := range m.segments {
		if s.pattern == nil {
			info.set(s.field, names[i])
			continue
		}
		values := s.pattern().FindStringSubmatch(names[i])
		if values == nil {
			return PathInfo{}, false
		}
		for j, field := range s.pattern().SubexpNames() {
			info.set(field, values[j])
		}
	}
	return info, true
}

func (p *PathInfo) set(field, value string) {
	switch field {
	case "node":
		p.Node = value
	case "namespace":
		p.Namespace = value
	case "pod":
		p.Pod = value
	case "container":
		p.Container = value
	case "uid":
		p.UID = value
	case "id":
		p.ContainerID = value
	case "component":
		p.Component = value
	case "joined":
		p.NamespaceAndPod = value
	case "both":
		p.PodAndContainer = value
	case "either":
		p.PodOrContainer = value
	}
}
