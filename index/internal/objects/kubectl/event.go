package kubectl

import (
	"cmp"
	"strings"
	"time"

	"braid/index/internal/objects/kinds"
)

// event is a row of a table of events. Its message can run over several lines.
type event struct {
	row
	message       string
	first, last   line
	age, firstAge time.Duration
	hasAge        bool
	count         string
}

// subject is the object that an event is about.
type subject struct {
	kind            kinds.Kind
	namespace, name string
	node            string // whose kubelet reports on it
}

var repeatedAge = lazily(`^(\S+) +\(x(\d+) over (\S+)\)$`)

func newEvent(r row, l line) event {
	e := event{row: r, message: r.get("MESSAGE"), first: l, last: l, count: r.get("COUNT")}
	age, firstAge := cmp.Or(r.get("LAST SEEN"), r.get("AGE")), r.get("FIRST SEEN")
	if match := repeatedAge().FindStringSubmatch(age); match != nil {
		age, e.count, firstAge = match[1], match[2], match[3]
	}
	e.age, e.hasAge = parseAge(age)
	e.firstAge, _ = parseAge(firstAge)
	return e
}

func (e *event) extend(more []line) {
	for _, l := range more {
		e.message, e.last = e.message+"\n"+l.text, l
	}
}

// readEvents reads the rows under a header. The lines between two rows are the rest of the first one's message.
func (p *parser) readEvents(t *table, header line) (events []event, last line) {
	for last = header; ; {
		r, l, strays := p.nextRow(t, last)
		if r == nil {
			return events, last
		}
		if len(strays) > 0 && len(events) == 0 {
			return nil, header
		}
		if len(strays) > 0 {
			events[len(events)-1].extend(strays)
		}
		events, last = append(events, newEvent(r, l)), l
	}
}

var (
	eventSuffix = lazily(`\.[0-9a-f]{16}$`) // of an event's own name, which starts with its subject's
	assignment  = lazily(`^Successfully assigned ([a-z0-9-]+)/(\S+) to (\S+)$`)
)

// addLooseEvents adds events that stand in no description. Each names its subject, or else the command or the scheduler does.
func (p *parser) addLooseEvents(events []event) {
	var described subject
	if p.command.verb == "describe" {
		described = subject{kind: p.command.kind, namespace: p.command.namespace, name: p.command.name}
	}
	for _, e := range events {
		if match := assignment().FindStringSubmatch(e.message); match != nil {
			described = subject{kindNamed("pod"), match[1], match[2], match[3]}
		}
	}
	for _, e := range events {
		resource, name, _ := strings.Cut(e.get("OBJECT"), "/")
		if resource == "" {
			resource, name = e.get("KIND"), eventSuffix().ReplaceAllString(e.get("NAME"), "")
		}
		about := described
		if resource != "" {
			about = subject{kind: kindNamed(resource), namespace: cmp.Or(e.get("NAMESPACE"), p.command.namespace), name: name}
		}
		p.addEvent(e, about)
	}
}

var eventFields = []field{
	{"TYPE", "type", asText},
	{"REASON", "reason", asText},
	{"SUBOBJECT", "involvedObject.fieldPath", asText},
	{"SUBOBJECTPATH", "involvedObject.fieldPath", asText},
	{"LAST SEEN", "lastTimestamp", asTime}, // in releases before 1.2
	{"FIRST SEEN", "firstTimestamp", asTime},
}

func (p *parser) addEvent(e event, about subject) {
	body := mapping{"apiVersion": text("v1"), "kind": text("Event")}.fill(e, eventFields)
	body.set("metadata.namespace", asText(about.namespace))
	body.set("message", asText(e.message))
	body.set("count", asNumber(e.count))
	body.set("involvedObject.kind", asText(about.kind.Name))
	body.set("involvedObject.name", asText(about.name))
	if about.kind.Namespaced {
		body.set("involvedObject.namespace", asText(about.namespace))
	}
	component, host := e.source()
	if component == "kubelet" && about.kind.Name == "Node" {
		host = cmp.Or(host, about.name)
	} else if component == "kubelet" {
		host = cmp.Or(host, about.node)
	}
	body.set("source.component", asText(component))
	body.set("source.host", asText(host))
	p.add(Object{Row: true, Cells: e.row, Age: e.age, FirstAge: e.firstAge, HasAge: e.hasAge}, body, e.first, e.last)
}

// source reads "kubelet", "kubelet, node-a" (until 1.18) or "{kubelet node-a}" (until 1.5).
func (e event) source() (component, host string) {
	component, host, _ = strings.Cut(strings.Trim(cmp.Or(e.get("FROM"), e.get("SOURCE")), "{ }"), " ")
	return strings.TrimSuffix(component, ","), host
}
