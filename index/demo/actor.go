package demo

import (
	"strconv"
	"strings"
	"time"
)

// actor plays a story: it has a clock, and the subjects that its templates name.
type actor struct {
	*generator
	at        time.Duration
	node      *node
	pod       *pod
	container *container
	volume    volume
	request   string // a CRI request's ID
}

func (g *generator) onNode(n *node, at time.Duration) *actor {
	return &actor{generator: g, at: at, node: n}
}

func (g *generator) onPod(p *pod, at time.Duration) *actor {
	return &actor{generator: g, at: at, node: p.node, pod: p, container: p.containers[0]}
}

// wait lets about d pass.
func (a *actor) wait(d time.Duration) { a.at += a.between(d*3/4, d*5/4) }

// until moves the clock to within a tenth of a second after t, so that scripted times are not round.
func (a *actor) until(t time.Duration) *actor {
	a.at = t + a.between(0, 100*time.Millisecond)
	return a
}

func (a *actor) time() time.Time { return epoch.Add(a.at) }

func (a *actor) text(template string) string { return string(a.expand(nil, template)) }

// expand appends template with each $name, or ${name} before a letter, replaced by its value.
func (a *actor) expand(dst []byte, template string) []byte {
	for {
		before, rest, found := strings.Cut(template, "$")
		dst = append(dst, before...)
		if !found {
			return dst
		}
		var name string
		if rest[0] == '{' {
			name, template, _ = strings.Cut(rest[1:], "}")
		} else {
			n := 0
			for n < len(rest) && 'a' <= rest[n] && rest[n] <= 'z' {
				n++
			}
			name, template = rest[:n], rest[n:]
		}
		if value, ok := a.subject(name); ok {
			dst = append(dst, value...)
		} else {
			dst = a.appendInvented(dst, name)
		}
	}
}

// subject is the value of a variable that names what the story is about.
func (a *actor) subject(name string) (string, bool) {
	switch name {
	case "node":
		return a.node.name, true
	case "nodeip":
		return a.node.ip, true
	case "member":
		return a.node.member, true
	case "api":
		return "https://api-int.demo.example.com:6443", true
	case "ns":
		return a.pod.namespace, true
	case "pod":
		return a.pod.name, true
	case "uid":
		return a.pod.uid, true
	case "mirror":
		return a.pod.mirror, true
	case "cgroup":
		return "/kubepods.slice/kubepods-burstable.slice/kubepods-burstable-pod" + strings.ReplaceAll(a.pod.uid, "-", "_") + ".slice", true
	case "podip":
		return a.pod.ip, true
	case "sandbox":
		return a.pod.sandbox, true
	case "container":
		return a.container.name, true
	case "id":
		return a.container.current.id, true
	case "image":
		return a.container.image, true
	case "volume":
		return a.volume.name, true
	case "plugin":
		return a.volume.plugin, true
	case "request":
		return a.request, true
	}
	return "", false
}

var (
	resources = []string{"ConfigMap", "Secret", "Service", "Endpoints", "Pod", "Namespace", "Lease", "Deployment"}
	urlPaths  = []string{"/", "/cart", "/catalog/kettles", "/catalog/teapots", "/checkout", "/orders", "/search"}
)

// appendInvented appends a variable that comes from the clock, or is made up afresh each time.
func (a *actor) appendInvented(dst []byte, name string) []byte {
	number := func(lo, hi int64) []byte { return strconv.AppendInt(dst, lo+a.rand.Int64N(hi-lo+1), 10) }
	switch name {
	case "time":
		return a.time().AppendFormat(dst, time.RFC3339)
	case "microtime":
		return a.time().AppendFormat(dst, microLayout)
	case "gotime":
		return a.time().AppendFormat(dst, "2006-01-02 15:04:05.999999999 +0000 UTC")
	case "revision":
		return strconv.AppendInt(dst, 48_000+int64(a.at/(40*time.Millisecond)), 10)
	case "n":
		return number(1, 40)
	case "count":
		return number(100, 9999)
	case "big":
		return number(10_000_000, 99_999_999)
	case "port":
		return number(32768, 60999)
	case "ms":
		return append(dst, a.between(time.Millisecond, 60*time.Millisecond).String()...)
	case "client":
		dst = append(dst, "10.128.2."...)
		return number(2, 250)
	case "hex":
		return a.appendHex(dst, 16)
	case "uuid":
		return a.appendUUID(dst)
	case "suffix":
		return appendSuffix(dst, a.rand.IntN(suffixes))
	case "kind":
		return append(dst, pick(a.generator, resources)...)
	case "path":
		return append(dst, pick(a.generator, urlPaths)...)
	}
	panic("demo: a template has the unknown variable $" + name)
}

func pick[T any](g *generator, choices []T) T { return choices[g.rand.IntN(len(choices))] }

func (g *generator) appendHex(dst []byte, digits int) []byte {
	var bits uint64
	for i := range digits {
		if i%16 == 0 {
			bits = g.rand.Uint64()
		}
		dst = append(dst, "0123456789abcdef"[bits&15])
		bits >>= 4
	}
	return dst
}

func (g *generator) hex(digits int) string { return string(g.appendHex(nil, digits)) }

func (g *generator) appendUUID(dst []byte) []byte {
	dst = append(g.appendHex(dst, 8), '-')
	dst = append(g.appendHex(dst, 4), "-4"...)
	dst = append(g.appendHex(dst, 3), '-', "89ab"[g.rand.IntN(4)])
	dst = append(g.appendHex(dst, 3), '-')
	return g.appendHex(dst, 12)
}

func (g *generator) uuid() string { return string(g.appendUUID(nil)) }

// Kubernetes ends a generated name with five characters of an alphabet that spells no words.
const (
	suffixAlphabet = "bcdfghjklmnpqrstvwxz2456789"
	suffixes       = 27 * 27 * 27 * 27 * 27
)

func appendSuffix(dst []byte, n int) []byte {
	for range 5 {
		dst = append(dst, suffixAlphabet[n%len(suffixAlphabet)])
		n /= len(suffixAlphabet)
	}
	return dst
}
