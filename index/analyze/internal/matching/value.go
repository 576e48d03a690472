package matching

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"braid/index/analyze/internal/rules"
	"braid/index/internal/pattern"
	"braid/index/internal/scan"
	"braid/index/internal/shape"
	"braid/model"
)

const (
	// MaxValue is how many bytes of a value tell it from others, and are shown.
	MaxValue     = 200
	keySeparator = "\x00"
)

// Text takes a value from the cursor's record. The result holds only until the cursor moves.
func (c *Cursor) Text(v *rules.Value) string {
	text, _ := c.RankedText(v)
	return text
}

// RankedText is Text, and also says which of the value's sources gave it.
func (c *Cursor) RankedText(v *rules.Value) (text string, source int) {
	switch {
	case v.Name == rules.ValueNode:
		return c.Index.ShortNode(c.Node(v)), 0
	case !v.FromIndex:
		return c.fromSources(v)
	}
	if v.Name == rules.ValuePod || v.Name == rules.ValueWorkload {
		if pod, ok := c.PodSpokenOf(); ok && v.Name == rules.ValuePod {
			return pod.FullName(), 0
		} else if ok {
			return c.Controller(c.Subject()), 0
		}
	}
	switch h := c.Header(); {
	case v.Name == rules.ValuePod:
		return c.NamesOf(h).Full, 0
	case v.Name == rules.ValueController:
		if s := c.Subject(); s != nil || h.Kind != model.KindEvent {
			return c.Controller(s), 0
		}
		return cmp.Or(c.Field("name"), c.Record().Subsystem), 0 // an event need not give its object's kind
	case v.Name == rules.ValueObject:
		if s := c.Subject(); s != nil {
			return s.Kind + " " + s.FullName(), 0
		}
		return "", 0
	case v.Name == rules.ValueNamespace:
		return c.PodOf(h).Namespace, 0
	case v.Name == rules.ValueWorkload || h.OwnLog:
		return c.NamesOf(h).Workload, 0
	default:
		return h.Component, 0
	}
}

// Node is the node that the record speaks of, by a rule's value for it, or else the one that wrote it.
// A controller reports on nodes other than its own.
func (c *Cursor) Node(v *rules.Value) string {
	named, _ := c.fromSources(v)
	return cmp.Or(named, c.Header().Node)
}

// taken is a value's text, and which of its sources gave it.
type taken struct {
	text   string
	source int
}

func (c *Cursor) fromSources(v *rules.Value) (text string, source int) {
	if len(v.Sources) == 0 {
		return "", 0
	}
	if known, ok := c.values.Get(c.Cursor, v); ok {
		return known.text, known.source
	}
	text, source = c.take(v)
	if len(text) <= MaxValue && v.IsSteady(source) && !shape.Hides(text) {
		c.values.Put(c.Cursor, v, taken{c.intern(scan.BytesOf(text)), source})
	}
	return text, source
}

func (c *Cursor) take(v *rules.Value) (text string, source int) {
	for i, s := range v.Sources {
		text := s.Take(c.Record())
		if v.Name == rules.ValueCause && !s.Whole {
			text = RootCause(text)
		}
		if text = strings.TrimSpace(text); text != "" {
			return text, i
		}
	}
	return "", len(v.Sources)
}

// Quote is Text, but leaves a cause whole where that is short enough to read.
func (c *Cursor) Quote(v *rules.Value) string {
	const longest = 400
	text, source := c.RankedText(v)
	if source < len(v.Sources) {
		whole, _, _ := strings.Cut(strings.TrimSpace(v.Sources[source].Take(c.Record())), "\n")
		if len(whole) <= longest {
			return whole
		}
	}
	return text
}

// Key is equal for two records that are alike in the named values of a rule.
func (c *Cursor) Key(rule *rules.Entry, names []string) string {
	if len(names) == 1 && names[0] == rules.ValuePod && rule.Values[rules.ValuePod].FromIndex { // most keys are just that
		if _, another := c.PodSpokenOf(); !another && c.Header().Pod >= 0 {
			return c.podKeys()[c.Header().Pod]
		}
	}
	c.buffer = c.buffer[:0]
	for _, name := range names {
		c.buffer = append(c.appendKey(c.buffer, rule.Values[name]), keySeparator...)
	}
	return c.intern(c.buffer)
}

func (s *Session) keyPods() []string {
	keys := make([]string, len(s.Index.Pods()))
	for pod := range keys {
		keys[pod] = strconv.Itoa(pod) + keySeparator
	}
	return keys
}

func (c *Cursor) intern(text []byte) string {
	kept, ok := c.interned[string(text)]
	if !ok {
		kept = string(text)
		c.interned[kept] = kept
	}
	return kept
}

// IsBlank reports whether none of a key's values had any text.
func IsBlank(key string) bool { return strings.Trim(key, keySeparator) == "" }

func (c *Cursor) appendKey(dst []byte, v *rules.Value) []byte {
	if v.FromIndex && v.Name == rules.ValuePod {
		// A name can be used again; and without a pod, the writer is the nearest thing to one.
		h := c.Header()
		if pod, ok := c.PodSpokenOf(); ok {
			return append(dst, pod.FullName()...)
		}
		if h.Pod < 0 {
			return append(append(append(dst, h.Node...), ' '), h.Component...)
		}
		return strconv.AppendInt(dst, int64(h.Pod), 10)
	}
	if v.Name == rules.ValueCause {
		return c.appendCauseKey(dst, v)
	}
	text := c.Text(v)
	for _, b := range []byte(text[:min(len(text), MaxValue)]) {
		if 'A' <= b && b <= 'Z' { // the kubelet writes both Readiness and readiness
			b += 'a' - 'A'
		}
		dst = append(dst, b)
	}
	return dst
}

// appendCauseKey works once for each shape, since a template has none of a cause's numbers.
func (c *Cursor) appendCauseKey(dst []byte, v *rules.Value) []byte {
	if known, ok := c.causeKeys.Get(c.Cursor, v); ok {
		return append(dst, known...)
	}
	text, source := c.take(v)
	keyed := appendCause(dst, text)
	if v.IsSteady(source) {
		c.causeKeys.Put(c.Cursor, v, c.intern(keyed[len(dst):]))
	}
	return keyed
}

// PatternID is the ID of the record's pattern.
func (c *Cursor) PatternID() string {
	id, known := c.patterns.Get(c.Cursor, struct{}{})
	if !known {
		c.buffer = pattern.Append(c.buffer[:0], c.Record())
		id = c.intern(scan.BytesOf(pattern.ID(c.buffer)))
		c.patterns.Put(c.Cursor, struct{}{}, id)
	}
	return id
}

// Repeats is how many times the record's event happened, and when it first did. Any other record happened once.
func (c *Cursor) Repeats() (count int, first time.Time) {
	h := c.Header()
	if h.Kind != model.KindEvent {
		return 1, h.Time
	}
	stated, _ := strconv.ParseInt(c.Field("count"), 10, 32)
	first, err := time.Parse(time.RFC3339, c.Field("firstTimestamp"))
	if err != nil || first.After(h.Time) {
		first = h.Time
	}
	return max(int(stated), 1), first
}

// IsAboutMirror tells news of a static pod's mirror from news of the pod, which has the same name.
// The kubelet deletes the old mirror just as the new pod starts.
func (c *Cursor) IsAboutMirror() bool {
	return isStatic(c.PodOf(c.Header())) && c.Field("source") == "api"
}
