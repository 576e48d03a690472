package envelope

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"braid/index/internal/format/payload"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
)

// deepest bounds the walk into nested objects. OTLP's attributes are the deepest that matter.
const deepest = 6

// taggedObject matches what Fluentd and Fluent Bit write to a file before each object, "TIME<tab>tag<tab>" and "tag: [TIME, ",
// and what CloudWatch's text forms write before a shipped one: "TIME " and "TIME stream ".
var taggedObject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d[^\t{]+)\t([^\t {]+)\t|([^\t {]+): \[([\d.]+), |(\d{4}-\S+) (?:([^\t {]+) )?)\{`)
})

func isTaggedObject(line []byte) bool {
	switch {
	case scan.HasSuffix(line, "}]") && !scan.IsDigit(line[0]):
	case !scan.HasSuffix(line, "}"):
		return false
	case bytes.Count(line, []byte("\t")) == 2:
	case !bytes.Contains(line, []byte(`"kubernetes":{`)) || !bytes.Contains(line, []byte(`"log":"`)): // a program's own JSON, behind a stamp
		return false
	}
	return taggedObject().Match(line)
}

// readJSON reads an object, or an array such as Loki's ["time", "line"].
func (r *Reader) readJSON(text []byte) bool {
	r.canonical = r.canonical[:0]
	if c := scan.At(text, 0); c != '{' && c != '[' {
		groups := taggedObject().FindSubmatch(text[:min(len(text), payload.LongestHeader)])
		if groups == nil {
			return false
		}
		for i, role := range [...]Role{1: Time, 2: Path, 3: Path, 4: Time, 5: Time, 6: Path} {
			r.offer(key{role: role, rank: 1}, groups[i])
		}
		text = text[len(groups[0])-1:]
	}
	if r.layout.Name == journalName { // the wrapper knows its arrays of bytes
		r.Parts[Line] = text
		return true
	}
	w := walk{Reader: r, record: text}
	if text[0] == '[' {
		w.items(text, "", 0)
	} else {
		w.members(text, "", 0)
	}
	if r.ranks[Line] == 0 && w.record[0] == '{' {
		r.Parts[Line], r.Fields = r.onOneLine(w.record), r.Fields[:0]
	}
	return r.Parts[Line] != nil
}

// ReadInner reads the line of the last envelope as a JSON envelope too. Its parts come first, since it is nearer to the program.
func (r *Reader) ReadInner() {
	outer := r.Parts[Line]
	r.ranks, r.Parts[Line] = [roles]rank{}, nil
	if !r.readJSON(outer) {
		r.Parts[Line] = outer
	}
	r.finish()
}

// walk is one pass over a JSON envelope.
type walk struct {
	*Reader
	record []byte // the innermost object that is the record itself, which is the line where no key holds one
	own    bool   // the walk is inside the program's own object
}

// recordKeys hold the program's own record, as an object.
var recordKeys = []string{"jsonPayload", "protoPayload", "message", "@message", "LogMessage", "log_processed", "structured", "event", "body"}

func (w *walk) members(object []byte, path string, depth int) {
	m := jsonwalk.Members(object)
	for m.Next() {
		w.member(m.Key, m.Raw(), path, depth)
	}
	if name, value := m.CutOff(); !m.Closed() && len(value) > 0 {
		w.member(name, value, path, depth)
	}
}

// items reads a list of attributes, or a pair of a time and a line.
func (w *walk) items(array []byte, path string, depth int) {
	for i, item := 0, jsonwalk.Items(array); item.Next(); i++ {
		name, value := attribute(item.Raw())
		switch {
		case name != nil:
			w.member(name, value, path, depth)
		case depth > 0:
			return
		case item.Raw()[0] == '{':
			w.members(item.Value, path, depth+1)
		case i == 1 && array[jsonwalk.SkipSpace(array, 1)] != '"': // Prometheus's sample
		case i < 2:
			w.offer(key{role: [...]Role{Time, Line}[i], rank: bestRank}, w.unescape(item.Raw()))
		}
	}
}

// attribute reads OTLP's {"key":k,"value":v} and CloudWatch's {"field":k,"value":v}.
func attribute(object []byte) (name, value []byte) {
	for m := jsonwalk.Members(object); m.Next(); {
		switch string(m.Key) {
		case "key", "field":
			name = m.Value
		case "value":
			value = m.Raw()
		default:
			return nil, nil
		}
	}
	if value == nil {
		return nil, nil
	}
	return name, value
}

// plainValue takes a value out of OTLP's {"stringValue":v}, and out of the array in which Elasticsearch puts each field.
func plainValue(value []byte) []byte {
	m := jsonwalk.Members(value)
	if value[0] == '[' {
		m = jsonwalk.Items(value)
	}
	if !m.Next() {
		return value
	}
	if string(m.Key) == "kvlistValue" {
		if list := jsonwalk.Member(m.Raw(), "values"); scan.At(list, 0) == '[' {
			return list
		}
	} else if scan.HasSuffix(m.Key, "Value") || scan.HasSuffix(m.Key, "_value") || value[0] == '[' && m.Raw()[0] != '{' {
		if inner := m.Raw(); !m.Next() {
			return inner
		}
	}
	return value
}

func (w *walk) member(name, value []byte, path string, depth int) {
	value = plainValue(value)
	isNested := value[0] == '{' || value[0] == '[' && scan.At(value, jsonwalk.SkipSpace(value, 1)) == '{'
	start := len(w.canonical)
	w.canonical = appendCanonical(w.canonical, name, isNested)
	k := w.lookUp(w.canonical)
	if w.seen != nil && (string(name) != "log" && string(name) != "line" || value[0] == '"') {
		w.seen[string(name)] = true
	}
	if w.KeepFields && len(w.canonical) > 0 {
		path = strings.TrimPrefix(path+"."+scan.View(name), ".")
	}
	isRecord := isNested && start == 0 && slices.Contains(recordKeys, scan.View(name))
	if value[0] == '{' && (isRecord || string(name) == "_source") {
		w.record = value
	}
	switch {
	case isNested && depth < deepest && (k.inner || isRecord):
		wasOwn := w.own
		if w.own = w.own || isRecord; isRecord && string(name) != "event" {
			w.canonical, path = w.canonical[:0], ""
		}
		if value[0] == '{' {
			w.members(value, path, depth+1)
		} else {
			w.items(value, path, depth+1)
		}
		w.own = wasOwn
	case string(value) == "null":
	case k.role == noRole && !w.KeepFields:
	default:
		if value[0] == '[' && k.role > Line && w.layout.Name == splunkName && !w.own { // it lists a field that it found twice
			if items := jsonwalk.Items(value); items.Next() {
				value = items.Raw()
			}
		}
		text := w.unescape(value)
		if k.role == Line && value[0] != '"' || isNested || w.own && isAbout(k, name) {
			k = key{}
		}
		w.offer(k, text)
		w.keep(path, k, text, w.own && k.role < Host && !scan.HasPrefix(w.canonical, "k8s"))
	}
	w.canonical = w.canonical[:start]
}

// isAbout reports whether a key in a program's own record names what the record is about, as "pod" does, and not its writer,
// as the journal's _HOSTNAME does.
func isAbout(k key, name []byte) bool {
	return Host <= k.role && k.role <= Program && scan.At(name, 0) >= 'a' && !strings.HasPrefix(k.name, "k8s")
}

// unescape returns the text of a JSON value. A string may be cut off.
func (r *Reader) unescape(value []byte) []byte {
	if value[0] != '"' {
		return value
	}
	value = bytes.TrimSuffix(value[1:], []byte(`"`))
	if bytes.IndexByte(value, '\\') < 0 {
		return value
	}
	start := len(r.buffer)
	r.buffer = jsonwalk.AppendUnescaped(r.buffer, value)
	return r.buffer[start:len(r.buffer):len(r.buffer)]
}

func (r *Reader) onOneLine(object []byte) []byte {
	var compact bytes.Buffer
	if bytes.IndexByte(object, '\n') < 0 || json.Compact(&compact, object) != nil {
		return object
	}
	return compact.Bytes()
}
