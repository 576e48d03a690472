// Package pattern turns a record into its template: the message with its variable parts masked.
//
// A template depends on its record alone. Clustering (Drain and its kin) learns what varies from
// the records it has seen, so its groups shift with the filter and the order of the input, and it
// merges short messages that differ in one word. Masking by shape does neither: at worst it leaves
// one message as two patterns.
package pattern

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"braid/index/internal/scan"
	"braid/model"
)

// Mask stands for a variable part.
const Mask = "<*>"

const (
	maxInput = 64 << 10 // of one text; struct dumps of 10 KB end with their cause
	maxLines = 4        // later lines are stacks, diffs and bodies
	// A long template keeps both ends: the first says what failed, the last why.
	keptHead, keptTail = 400, 300
	idBytes            = 6 // a million templates collide once in 500 bundles
)

// ID names a template in every bundle.
func ID(template []byte) string {
	sum := sha256.Sum256(template)
	return hex.EncodeToString(sum[:idBytes])
}

// Append appends the template of r to dst. It is one line of valid UTF-8.
func Append(dst []byte, r *model.Record) []byte {
	start := len(dst)
	if code, ok := auditCode(r); ok {
		dst = append(appendAudit(dst, r), code...)
	} else {
		dst = AppendText(dst, r.Text)
	}
	for _, f := range r.Fields {
		if len(dst)-start > maxInput {
			break
		}
		if !tells(r, f) {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ' ')
		}
		dst = append(AppendText(dst, f.Key), '=')
		if isNamingKey(scan.BytesOf(f.Key)) || f.Value == "" && r.Text == "" {
			dst = append(dst, Mask...)
		} else {
			dst = AppendText(dst, f.Value)
		}
	}
	return shorten(dst, start)
}

// tells reports whether a field is part of what r says, and so of its template.
// The other fields name what it is about.
func tells(r *model.Record, f model.Field) bool {
	switch f.Key {
	case "message", "output", "probe", "probeType", "status", "containerMessage":
		return true
	case "reason":
		return r.Kind != model.KindEvent // an event's text opens with it
	}
	return r.Text == "" || f.IsError()
}

// auditCode returns the response code that ends an audit record's text.
func auditCode(r *model.Record) (code string, ok bool) {
	if r.Kind != model.KindAudit {
		return "", false
	}
	at := len(r.Text) - len(" 200")
	if at < 0 || r.Text[at] != ' ' || strings.Trim(r.Text[at+1:], "0123456789") != "" {
		return "", false
	}
	return r.Text[at:], true
}

// appendAudit writes "verb resource" for "verb requestURI code", where a mask would hide the whole URI.
func appendAudit(dst []byte, r *model.Record) []byte {
	verb, uri, _ := strings.Cut(r.Text, " ")
	uri = uri[:strings.IndexAny(uri+" ", "? ")]
	path := strings.SplitN(strings.TrimPrefix(uri, "/"), "/", 8)
	switch {
	case path[0] == "api" && len(path) > 2:
		path = path[2:]
	case path[0] == "apis" && len(path) > 3:
		path = path[3:]
	}
	if path[0] == "namespaces" && len(path) > 2 {
		path = path[2:]
	}
	dst = AppendText(append(AppendText(dst, verb), ' '), path[0])
	if len(path) > 2 {
		dst = AppendText(append(dst, '/'), path[2])
	}
	return dst
}

func shorten(dst []byte, start int) []byte {
	const ellipsis = " … "
	if len(dst)-start <= keptHead+len(ellipsis)+keptTail {
		return dst
	}
	head, tail := start+keptHead, len(dst)-keptTail
	for !utf8.RuneStart(dst[head]) {
		head--
	}
	for !utf8.RuneStart(dst[tail]) {
		tail++
	}
	return append(append(dst[:head], ellipsis...), dst[tail:]...)
}
