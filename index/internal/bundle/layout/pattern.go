package layout

import (
	"regexp"
	"strings"
)

// matcher is a compiled rule.
type matcher struct {
	segments []segment
	subtree  bool // the pattern ends in "/**"
	place    Place
}

// segment matches one name of a path, in the cheapest of three ways.
type segment struct {
	names   []string // one of these
	pattern *regexp.Regexp
	field   string // with neither, any name; it goes to this field of the place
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
)

// compile reads a pattern. Each of its segments is a regular expression for a whole name, in which "." is itself,
// "*" is any text and a placeholder fills a field of the place. A last segment "**" is anything below.
// The file's own name is matched without a compression's extension.
func compile(r rule) matcher {
	pattern, subtree := strings.CutSuffix(r.pattern, "/**")
	m := matcher{subtree: subtree, place: r.place}
	for text := range strings.SplitSeq(pattern, "/") {
		var s segment
		switch choices := strings.Trim(text, "()"); {
		case text == "*":
		case text == "{node}" || text == "{namespace}" || text == "{pod}" || text == "{container}":
			s.field = strings.Trim(text, "{}")
		case !strings.ContainsAny(choices, `*{([?+\`):
			s.names = strings.Split(choices, "|")
		default:
			s.pattern = regexp.MustCompile("(?s)^" + placeholders.Replace(text) + "$")
		}
		m.segments = append(m.segments, s)
	}
	m.place.Height = len(m.segments)
	if m.segments[0].field == "node" {
		m.place.Height--
	}
	return m
}

// match tries the rule on a path whose segments from root on are within the user's PATH.
func (m *matcher) match(path []string, root int) (Place, bool) {
	last, first := len(path), len(path)
	if m.subtree {
		// A folder far above the PATH is the user's own, and one that the user asks for is not to be skipped.
		if last, first = len(path)-1, root; m.place.Role == Skip {
			first++
		}
	}
	for end := last; end >= max(first, len(m.segments)); end-- {
		if names := path[end-len(m.segments) : end]; m.hasNames(names) {
			if place, ok := m.capture(names); ok {
				return place, true
			}
		}
	}
	return Place{}, false
}

func (m *matcher) hasNames(names []string) bool {
next:
	for i := range m.segments {
		if m.segments[i].names == nil {
			continue
		}
		for _, name := range m.segments[i].names {
			if name == names[i] {
				continue next
			}
		}
		return false
	}
	return true
}

func (m *matcher) capture(names []string) (Place, bool) {
	place := m.place
	for i, s := range m.segments {
		if s.pattern == nil {
			place.set(s.field, names[i])
			continue
		}
		values := s.pattern.FindStringSubmatch(names[i])
		if values == nil {
			return Place{}, false
		}
		for j, field := range s.pattern.SubexpNames() {
			place.set(field, values[j])
		}
	}
	return place, true
}

func (p *Place) set(field, value string) {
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
	}
}
