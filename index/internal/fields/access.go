package fields

import (
	"regexp"
	"strings"

	"braid/index/internal/scan"
	"braid/model"
)

// request is what an access log says of one request. A part that it does not give is "".
type request struct{ client, method, path, status, bytes, duration string }

func (q *request) field(name string) string {
	switch name {
	case "client":
		return q.client
	case "method":
		return q.method
	case "path":
		path, _, _ := strings.Cut(q.path, "?")
		return path
	case "status":
		return q.status
	case "bytes":
		return q.bytes
	}
	return q.duration
}

// readRequest knows Kubernetes' own "HTTP" lines, and any line with a quoted request: "GET /path HTTP/1.1".
func readRequest(r *model.Record) (q request, ok bool) {
	if r.Text == "HTTP" {
		return readKubernetesRequest(r)
	}
	const longestOpening = 8 << 10 // servers refuse a longer request line
	protocol := strings.Index(r.Text[:min(len(r.Text), longestOpening)], " HTTP/")
	open := strings.LastIndexByte(r.Text[:max(0, protocol)], '"')
	if open < 0 {
		return request{}, false
	}
	before := r.Text[:open]
	q.method, q.path, _ = strings.Cut(r.Text[open+1:protocol], " ")
	_, after, _ := strings.Cut(r.Text[protocol:], `"`)
	q.status, after = cutWord(after)
	if !isStatus(q.status) {
		return q.withHAProxy(before)
	}
	if client, _, isCommon := strings.Cut(before, " - "); isCommon && !strings.Contains(client, " ") {
		q.client = client
	}
	if size, rest := cutWord(after); isInteger(size) {
		q.bytes, q.duration = size, trailingDuration(rest)
	} else {
		q.readEnvoy(after)
	}
	return q, q.path != ""
}

func readKubernetesRequest(r *model.Record) (q request, ok bool) {
	q.method, _ = r.Field("verb")
	q.status, _ = r.Field("resp")
	q.duration, _ = r.Field("latency")
	address, _ := r.Field("srcIP")
	q.client = address[:max(0, strings.LastIndexByte(address, ':'))]
	q.path, ok = r.Field("URI")
	return q, ok
}

// trailingDuration finds the time among what servers add to the common format: Traefik's 12ms, or the
// first number with a fraction, which is seconds in nginx's and gunicorn's formats. A whole number could be anything.
func trailingDuration(text string) string {
	for word, rest := cutWord(text); word != ""; word, rest = cutWord(rest) {
		if name, value, isPair := strings.Cut(word, "="); isPair && (name == "rt" || name == "request_time") {
			word = value
		}
		switch n, ok := model.ParseNumber(word); {
		case ok && n.Unit == model.Seconds:
			return word
		case ok && n.Unit == model.NoUnit && !isInteger(word):
			return word + "s"
		}
	}
	return ""
}

// readEnvoy skips the flags and reasons after the status, which differ by version, to three
// numbers in a row: the bytes received, the bytes sent and the milliseconds.
func (q *request) readEnvoy(text string) {
	var received, sent string
	for word, rest := cutWord(text); word != ""; word, rest = cutWord(rest) {
		if isInteger(received) && isInteger(sent) && isInteger(word) {
			q.bytes, q.duration = sent, word+"ms"
			return
		}
		received, sent = sent, word
	}
}

// haproxy puts the request last. Before it stand the client, five timers that end with the whole, the status and the size.
var haproxy = regexp.MustCompile(`(\S+):\d+ \[[^\]]+\] \S+ \S+ (?:-?\d+/){4}\+?(\d+) (\d{3}) \+?(\d+) `)

func (q request) withHAProxy(before string) (request, bool) {
	parts := haproxy.FindStringSubmatch(before)
	if parts == nil {
		return request{}, false
	}
	q.client, q.duration, q.status, q.bytes = parts[1], parts[2]+"ms", parts[3], parts[4]
	return q, true
}

// cutWord returns the first word of text. A quoted phrase is one word, with its quotes.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " ")
	if strings.HasPrefix(text, `"`) {
		if end := strings.IndexByte(text[1:], '"'); end >= 0 {
			return text[:end+2], text[end+2:]
		}
	}
	word, rest, _ = strings.Cut(text, " ")
	return word, rest
}

func isInteger(word string) bool {
	return word != "" && scan.SkipDigits(scan.BytesOf(word), 0) == len(word)
}

// isStatus takes 0 too, which is Envoy's for a client that left.
func isStatus(word string) bool { return word == "0" || len(word) == 3 && isInteger(word) }
