package analyze

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"braid/index"
	"braid/index/internal/fields"
	"braid/index/internal/pattern"
	"braid/model"
)

const (
	maxSourceText = 64 << 10 // regexps are slow, and a record can be hundreds of megabytes
	maxValue      = 200
	keySeparator  = "\x00"
)

// value is something to take from a record, such as a volume's name or an error's cause.
type value struct {
	name       string
	sources    []source                            // the first that gives any text wins
	fromHeader func(*session, index.Header) string // in place of sources
}

// The values that the code treats in a way of their own.
const (
	valueCause       = "cause" // cut down to its root, and compared by template
	valuePod         = "pod"
	valueNode        = "node"
	valueContainer   = "container"
	valueContainerID = "container_id"
	valueExitCode    = "exit_code"
)

var podValue = &value{fromHeader: func(s *session, h index.Header) string { return s.namesOf(h).full }}

var headerValues = map[string]*value{
	valueNode:   {fromHeader: func(s *session, h index.Header) string { return s.ix.ShortNode(h.Node) }},
	valuePod:    podValue,
	"namespace": {fromHeader: func(s *session, h index.Header) string { return podOf(s.ix, h).Namespace }},
	"workload":  {fromHeader: func(s *session, h index.Header) string { return s.namesOf(h).workload }},
	"program": {fromHeader: func(s *session, h index.Header) string {
		if h.OwnLog {
			return s.namesOf(h).workload
		}
		return h.Component
	}},
}

func podOf(ix *index.Index, h index.Header) model.Pod {
	if h.Pod < 0 {
		return model.Pod{}
	}
	return ix.Pods()[h.Pod]
}

// source is a part of a record, and optionally a regexp whose first group that matches is the value.
type source struct {
	part   string
	regexp *regexp.Regexp
	words  string // fixed words, in place of a part
}

func parseSource(text string, _ place) (source, error) {
	if words, ok := strings.CutPrefix(text, "="); ok {
		return source{words: words}, nil
	}
	part, expr, hasRegexp := strings.Cut(text, " ")
	if _, isField := model.Key(part).Field(); !isField && part != "text" && part != "message" && part != "error" && part != "container" {
		return source{}, fmt.Errorf("%q is not a part of a record: use text, message, error, container, field.KEY or =WORDS", part)
	}
	if !hasRegexp {
		return source{part: part}, nil
	}
	expr = strings.TrimSpace(expr)
	if len(expr) < len("/./") || expr[0] != '/' || expr[len(expr)-1] != '/' {
		return source{}, fmt.Errorf("after %q, expected a /regexp/", part)
	}
	compiled, err := regexp.Compile(expr[1 : len(expr)-1])
	return source{part: part, regexp: compiled}, err
}

func (s source) take(r *model.Record) string {
	var text string
	switch s.part {
	case "":
		return s.words
	case "text":
		text = r.Text
	case "message":
		text = r.Message
	case "container":
		text = r.Container
	case "error":
		text = fields.Reason(r)
	default:
		name, _ := model.Key(s.part).Field()
		text, _ = fields.Value(r, name)
	}
	text = text[:min(len(text), maxSourceText)]
	if s.regexp == nil || text == "" {
		return text
	}
	groups := s.regexp.FindStringSubmatch(text)
	if len(groups) == 1 {
		return groups[0]
	}
	for i, group := range groups {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}

// text takes the value from the cursor's record. The result holds only until the cursor moves.
func (v *value) text(at *cursor) string {
	text, _ := v.rankedText(at)
	return text
}

// rankedText also says which of the sources gave it.
func (v *value) rankedText(at *cursor) (text string, rank int) {
	if v.fromHeader != nil {
		return v.fromHeader(at.session, at.ix.Header(at.row)), 0
	}
	if v.name == valueNode {
		return at.ix.ShortNode(cmp.Or(v.namedNode(at), at.ix.Header(at.row).Node)), 0
	}
	return v.fromSources(at)
}

// namedNode is the node that a record speaks of, where a rule says how to find it. A controller
// reports on nodes other than its own.
func (v *value) namedNode(at *cursor) string {
	text, _ := v.fromSources(at)
	return text
}

func (v *value) fromSources(at *cursor) (text string, rank int) {
	for rank, s := range v.sources {
		text := s.take(at.record())
		if v.name == valueCause {
			text = rootCause(text)
		}
		if text = strings.TrimSpace(text); text != "" {
			return text, rank
		}
	}
	return "", len(v.sources)
}

// appendKey appends what makes two records alike in this value.
func (v *value) appendKey(dst []byte, at *cursor) []byte {
	if v == podValue {
		// A name can be used again; and without a pod, the writer is the nearest thing to one.
		h := at.ix.Header(at.row)
		if h.Pod < 0 {
			return append(append(append(dst, h.Node...), ' '), h.Component...)
		}
		return strconv.AppendInt(dst, int64(h.Pod), 10)
	}
	text := v.text(at)
	if v.name == valueCause {
		return appendCause(dst, text)
	}
	for _, c := range []byte(text[:min(len(text), maxValue)]) {
		if 'A' <= c && c <= 'Z' { // the kubelet writes both Readiness and readiness
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// appendCause appends a cause's template. Where a file is at fault, what was tried on it does not matter.
func appendCause(dst []byte, cause string) []byte {
	end := strings.LastIndex(cause, ": ")
	path := cause[strings.LastIndexByte(cause[:max(end, 0)], ' ')+1 : max(end, 0)]
	if !strings.HasPrefix(path, "/") {
		return pattern.AppendText(dst, cause)
	}
	for name := range strings.SplitSeq(path, "/") {
		dst = append(pattern.AppendText(dst, name), '/')
	}
	return pattern.AppendText(dst, cause[end:])
}

// key joins the keys of the named values of the cursor's record.
func (e *entry) key(at *cursor, names []string) string {
	at.buffer = at.buffer[:0]
	for _, name := range names {
		at.buffer = append(e.values[name].appendKey(at.buffer, at), keySeparator...)
	}
	key, ok := at.interned[string(at.buffer)]
	if !ok {
		key = string(at.buffer)
		at.interned[key] = key
	}
	return key
}

// rootCause cuts a chain of wrapped errors down to its end, which says why.
func rootCause(text string) string {
	const enoughWords = 6
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if at := strings.LastIndex(text, " desc = "); at >= 0 {
		text = text[at+len(" desc = "):]
	}
	text = strings.TrimRight(text, ` .:\`)
	start := len(text)
	for words := 0; start > 0 && words < enoughWords; {
		end := start
		if start < len(text) {
			end -= len(": ")
		}
		from := strings.LastIndex(text[:end], ": ") + len(": ")
		if from < len(": ") {
			from = 0
		}
		link := text[from:end]
		if words > 1 && (strings.Contains(link, "://") || strings.Count(link, " ") > 2*enoughWords) {
			break // a request or a dump: it says what failed, not why
		}
		start, words = from, words+strings.Count(link, " ")+1
	}
	text = text[start:]
	for _, pair := range [...]string{`""`, "[]", "()", `""`} { // what closes an outer error
		opened, closed := strings.Count(text, pair[:1]), strings.Count(text, pair[1:])
		if closed > opened || pair == `""` && closed%2 == 1 {
			text = strings.TrimRight(strings.TrimSuffix(text, pair[1:]), `\`)
		}
	}
	return text
}
