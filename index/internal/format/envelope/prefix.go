package envelope

import (
	"bytes"
	"regexp"
	"sync"

	"braid/index/internal/format/logfmt"
	"braid/index/internal/scan"
)

// prefix is what one tool writes before each line.
type prefix struct {
	name, pattern string
	proof         proof
	hint          string // text near the start of every such line, for a prefix that starts like a header
}

// proof is what it takes to believe that a source has a prefix, beside most of its lines matching it.
type proof uint8

const (
	someHeaders proof = iota // a fifth of the lines have a stamp or a level behind it
	itself                   // it is unmistakable
	allHeaders               // it is like prose, so nearly all have both
	newHeaders               // a program's own header may start so, so a fifth show a stamp or a level only once it is gone
)

const (
	dnsName      = `[a-z0-9][a-z0-9.-]*`
	podName      = `(?P<pod>[a-z0-9][a-z0-9.]*-[a-z0-9.-]+)`
	generatedPod = `(?P<pod>[a-z0-9.-]+-[0-9a-f]{8,10}-[b-z2-9]{5})` // a Deployment's
	container    = `(?P<container>[a-z0-9][a-z0-9-]*)`
	isoTime      = `(?P<time>\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+))`
	lineStart    = `(?: |$)`
)

// prefixes name their parts as a team's regexp does. Of two that read a source equally well, the first is taken.
var prefixes = []prefix{
	{"kubectl --prefix", `\[pod/(?P<pod>` + dnsName + `)/` + container + `\]` + lineStart, itself, "[pod/"},
	{"kail", `(?P<namespace>` + dnsName + `)/(?P<pod>` + dnsName + `)\[` + container + `\]:` + lineStart, someHeaders, ""},
	{"logcli", isoTime + ` \{(?P<labels>(?:\w+="(?:[^"\\]|\\.)*"(?:, )?)*)\} +`, itself, `="`},
	{"grafana text", `\d{13}\t` + isoTime + `\t`, itself, "Z\t"},
	{"aws logs tail", isoTime + ` (?P<path>` + dnsName + `-[0-9a-f]{32})` + lineStart, itself, "+00:00 "},
	{"aws logs text", `EVENTS\t(?:\d+\t\d{13}\t(?P<path>[^\t]+)|\d{13})\t(?P<message>.*)\t(?P<time>\d{13})\s*$`, itself, "EVENTS\t"},
	{"gh run view", `(?P<component>[^\t]+)\t(?P<subsystem>[^\t]+)\t\x{feff}?(?P<time>[\d-]{10}T[\d:]{8}\.\d{7}Z)` + lineStart, itself, ""},
	{"stern -A", `(?P<namespace>` + dnsName + `) ` + podName + ` ` + container + lineStart, someHeaders, ""},
	{"stern", podName + ` ` + container + lineStart, someHeaders, ""},
	{"stern", `(?:(?P<namespace>` + dnsName + `) )??` + generatedPod + ` ` + container + lineStart, itself, ""},
	{"stern", `(?P<pod>` + dnsName + `) ` + container + lineStart, allHeaders, ""},
	{"k9s", generatedPod + lineStart, someHeaders, ""},
	{"kubetail", `\[` + podName + `(?: ` + container + `)?\]` + lineStart, someHeaders, ""},
	{"skaffold", `\[(?P<pod>` + dnsName + `) ` + container + `\]` + lineStart, newHeaders, ""},
	{"bracketed names", `\[(?P<stream>(?P<component>[A-Za-z@][\w.:/@-]*|\d\d?)) *\]:?` + lineStart, newHeaders, ""},
	{"tilt", ` *(?P<stream>(?P<component>[\w(][\w.:()-]*)…?) │` + lineStart, someHeaders, ""},
	{"docker service logs", `(?P<stream>(?P<component>[\w-]+)\.\w+\.\w+)@(?P<node>[\w.-]+) +\|` + lineStart, someHeaders, ""},
	{"compose", `(?P<stream>(?P<component>[A-Za-z][\w.-]*?)(?:[-_]\d+)?) +\|` + lineStart, someHeaders, ""},
	{"grep", `(?P<path>[^\s:]+\.log[\w.-]*):(?:\d+:)?`, someHeaders, ""},
	{"talosctl", `(?P<node>\d+(?:\.\d+){3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*[0-9a-f]|[a-z][a-z0-9]*[.-][a-z0-9.-]*\d[a-z0-9.-]*):` + lineStart, someHeaders, ""},
	{"talosctl", `(?P<node>[a-z][a-z0-9.-]*[\d-][a-z0-9.-]*):` + lineStart, allHeaders, ""},
}

var prefixRegexps = func() (compiled []func() *regexp.Regexp) {
	for _, p := range prefixes {
		compiled = append(compiled, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + p.pattern) }))
	}
	return compiled
}()

// roleNamed gives the names of a regexp's groups, and of a team's keys.
var roleNamed = map[string]Role{
	"message": Line, "time": Time, "level": Level, "node": Host, "namespace": Namespace, "pod": Pod, "container": Container,
	"component": Program, "subsystem": Subsystem,
}

// readGroups reads a line by a regexp. With no group for it, the message is what follows the match.
func (r *Reader) readGroups(text []byte) bool {
	at := r.plan.regexp.FindSubmatchIndex(text)
	if at == nil || len(scan.TrimIndent(text)) == 0 {
		return false
	}
	r.Parts[Line] = text[at[1]:]
	isPrefix := r.layout.Syntax == Prefix
	for i, name := range r.plan.regexp.SubexpNames() {
		if name == "" || at[2*i] < 0 {
			continue
		}
		k, value := key{role: roleNamed[name], rank: bestRank}, text[at[2*i]:at[2*i+1]]
		switch {
		case isPrefix && name == "labels":
			r.readLabels(value)
			continue
		case isPrefix && k.role == noRole:
			k.role = map[string]Role{"stream": Stream, "path": Path}[name]
			r.offer(k, value)
			continue
		case k.role != Line:
			value = bytes.TrimSpace(value)
		}
		r.offer(k, value)
		r.keep(name, k, value, true)
	}
	return true
}

// readLabels reads Prometheus's `a="b", c="d"`.
func (r *Reader) readLabels(labels []byte) {
	for p := (logfmt.Pairs{Text: labels}); p.Next(); p.End = min(p.End+len(","), len(labels)) {
		r.canonical = appendCanonical(r.canonical[:0], p.Key, false)
		if k := r.lookUp(r.canonical); k.role != Line {
			r.offer(k, p.Value)
			r.keep(scan.View(p.Key), k, p.Value, false)
		}
	}
}
