package kubectl

import (
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/objects/kinds"
)

// description is the output of `describe` for one object.
type description struct {
	*entry
	events []event
	last   line
}

var metadataFields = []field{
	{"Labels", "metadata.labels", asLabels},
	{"Annotations", "metadata.annotations", asAnnotations},
	{"CreationTimestamp", "metadata.creationTimestamp", asTime},
	{"Finalizers", "metadata.finalizers", asList},
	{"Controlled By", "metadata.ownerReferences", asOwner},
	{"Controllers", "metadata.ownerReferences", asOwner}, // until 1.6
}

const terminating = "Terminating"

func (p *parser) readDescription(first line) (last line, found bool) {
	d := p.scanDescription(first)
	kind := p.kindOfDescription(d)
	if kind.Name == "" {
		return first, false
	}
	about := subject{kind: kind, namespace: d.own("Namespace"), name: cmp.Or(d.own("Name"), p.command.name)}
	if !d.has("Namespace") {
		about.namespace = p.command.namespace
	}
	about.node, _, _ = strings.Cut(d.own("Node"), "/")

	body := newObject(kind, about.namespace, about.name).fill(d, metadataFields)
	if d.has("API Version") || d.child("Status").has("Conditions") {
		readFieldByField(d, body)
	} else {
		printer := printerOf(kind)
		body.fill(d, printer.fields)
		body.set("status.conditions", readConditions(d.child("Conditions")))
		if printer.read != nil {
			printer.read(d, body)
		}
	}
	var o Object
	if lasts, found := strings.CutPrefix(d.own("Status"), terminating); found {
		o.Terminating = true
		o.TerminatingFor, _ = parseAge(strings.TrimSuffix(strings.TrimPrefix(lasts, " (lasts "), ")"))
	}
	p.add(o, body, first, d.last)
	if kind.Name == "Service" && d.has("Endpoints") && body.at("spec")["type"] != text("ExternalName") {
		p.add(Object{Row: true}, endpointsOfService(d, about), first, d.last)
	}
	for _, e := range d.events {
		p.addEvent(e, about)
	}
	p.noteTimes(d, kind, body)
	p.cover(first, d.last)
	return d.last, true
}

// kindOfDescription goes by the keys, and by the command where those fit several kinds or none.
func (p *parser) kindOfDescription(d *description) kinds.Kind {
	if d.has("API Version") && resourceName().MatchString(d.own("Kind")) {
		return kinds.Kind{Name: d.own("Kind"), Namespaced: true}
	}
	asked := p.command.kind
	if printerOf(asked).keys.match(d.has) || !d.has("Name") {
		return asked
	}
	for _, printer := range printers {
		if printer.keys.match(d.has) {
			kind, _ := kinds.Lookup(printer.kind)
			return kind
		}
	}
	if p.command.verb != "describe" && printerOf(asked).keys != "" { // the file's name alone is not enough
		return kinds.Kind{}
	}
	return asked
}

var conditionFields = []field{
	{"TYPE", "type", asText},
	{"STATUS", "status", asText},
	{"REASON", "reason", asText},
	{"MESSAGE", "message", asText},
	{"LASTHEARTBEATTIME", "lastHeartbeatTime", asTime},
	{"LASTTRANSITIONTIME", "lastTransitionTime", asTime},
}

func readConditions(e *entry) (conditions list) {
	lines := e.lines()
	if len(lines) == 0 || len(lines[0].text) > longestHeader {
		return nil
	}
	t := newTable(splitHeader(lines[0]), conditionShapes)
	if !t.has("TYPE") || !t.has("STATUS") || len(t.columns) > mostColumns {
		return nil
	}
	for _, l := range lines[1:] {
		if r := t.cut(l); r != nil {
			conditions = append(conditions, mapping{}.fill(r, conditionFields))
		}
	}
	return conditions
}

// pastTimes are the fields that never lie in the future, as a deadline or an expiry does.
var pastTimes = keys("creationTimestamp,startTime,completionTime,startedAt,finishedAt,lastScheduleTime,lastTransitionTime,lastHeartbeatTime")

// noteTimes works out when a description was printed. A pod starts as it is scheduled, so one that started at 10:00
// and was "Scheduled 5m" ago was described at 10:05; and a live node renews its lease every ten seconds.
func (p *parser) noteTimes(d *description, kind kinds.Kind, body mapping) {
	p.noteLatest(body)
	if renewed := parseTime(d.child("Lease").own("RenewTime")); !renewed.IsZero() {
		p.Latest = later(p.Latest, renewed)
		if body.conditionOf("Ready")["status"] == text("True") {
			p.Printed = later(p.Printed, renewed)
		}
	}
	began := parseTime(cmp.Or(d.own("Start Time"), d.own("CreationTimestamp")))
	for _, e := range d.events {
		// A pod's and a node's other events can be older than the object.
		sinceBeginning := e.get("REASON") == "Scheduled" || kind.Name == "Job" && e.get("REASON") == "SuccessfulCreate"
		if sinceBeginning && e.hasAge && !began.IsZero() {
			p.Printed = later(p.Printed, began.Add(max(e.age, e.firstAge)))
		}
	}
}

func (p *parser) noteLatest(v value) {
	switch v := v.(type) {
	case list:
		for _, item := range v {
			p.noteLatest(item)
		}
	case mapping:
		for key, inner := range v {
			if stamp, isText := inner.(text); isText && slices.Contains(pastTimes, key) {
				p.Latest = later(p.Latest, parseTime(string(stamp)))
			}
			p.noteLatest(inner)
		}
	}
}

// lastWarning gives the message of the latest warning that has one of some reasons, or "".
func (d *description) lastWarning(reasons ...string) (reason, message string) {
	for _, e := range slices.Backward(d.events) {
		if e.get("TYPE") == "Warning" && slices.Contains(reasons, e.get("REASON")) {
			return e.get("REASON"), e.message
		}
	}
	return "", ""
}
