package details

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/paint"
	"braid/ui/internal/session"
)

// entry is one row of the table: a label and its value.
type entry struct {
	label, value string
	style        paint.Style
	payload      bool        // it is one of the record's own fields
	term         model.Query // selects the records with the same value; empty where none can
}

func entriesOf(r *model.Record, v *session.View, clock session.Clock) []entry {
	entries := []entry{{label: "message", value: r.Text, style: paint.Bold, term: session.PatternTerm(r)}}
	if strings.Contains(r.Text, "\n") {
		entries[0].style = paint.Plain
	}
	var fields []entry
	for _, f := range slices.Concat(index.DerivedFields(r), r.Fields) {
		e := entry{label: f.Key, value: indentJSON(f.Value), payload: true, term: model.Term(model.FieldKey(f.Key), f.Value)}
		if f.IsError() {
			e.style = paint.Red
			entries = append(entries, e)
		} else {
			fields = append(fields, e)
		}
	}
	keyed := func(label string, key model.Key, value string) entry {
		return entry{label: label, value: value, term: model.Term(key, value)}
	}
	pod := model.Pod{Namespace: r.Namespace, Name: r.Pod}
	facts := []entry{
		{label: "time", value: describeTime(r, clock)},
		{label: "severity", value: r.Severity.String(), term: model.Term(model.KeySeverity, r.Severity.String())},
		{label: "node", value: r.Node, style: v.NodeStyle(r.Node), term: model.Term(model.KeyNode, v.Index.ShortNode(r.Node))},
		keyed("namespace", model.KeyNamespace, r.Namespace),
		{label: "pod", value: r.Pod, term: model.Term(model.KeyPod, pod.FullName())},
		keyed("pod_uid", model.KeyUID, r.PodUID),
		keyed("container", model.KeyContainer, r.Container),
		keyed("component", model.KeyComponent, r.Component),
		{label: "subsystem", value: r.Subsystem, term: model.Term(model.KeyComponent, r.Component+"/"+r.Subsystem)},
		{label: "caller", value: r.Caller, term: model.Text(r.Caller)},
		{label: "object", value: describeObject(v.Index, r)},
		keyed("source", model.KeySource, r.Source),
		{label: "position", value: fmt.Sprintf("line %d, byte %d", r.Line, r.Offset)},
	}
	facts = slices.DeleteFunc(facts, func(e entry) bool { return e.value == "" })
	return slices.Concat(entries, fields, []entry{{}}, facts, []entry{{}, {label: "raw", value: r.Raw, style: paint.Faint}})
}

func describeTime(r *model.Record, clock session.Clock) string {
	text := clock.Format(r.Time, time.DateTime+".999999999 MST")
	if r.TimeInferred && r.Kind != model.KindLog {
		text += " (worked out from the time of collection)"
	} else if r.TimeInferred {
		text += " (a neighbour's: the line has no stamp)"
	}
	return text
}

func describeObject(ix *index.Index, r *model.Record) string {
	o, found := analyze.ObjectOf(ix, r)
	if !found {
		return ""
	}
	return figure.Join(o.Kind+" "+o.Name, o.Status, "O opens it")
}

// indentJSON lays out a value that is a JSON object or array, and returns any other as it is.
func indentJSON(value string) string {
	// Indenting is quadratic in the depth, so deep values stay as they are.
	const mostBrackets = 4096
	var indented bytes.Buffer
	if !strings.Contains(value, `":`) || strings.Count(value, "{")+strings.Count(value, "[") > mostBrackets ||
		json.Indent(&indented, []byte(value), "", "  ") != nil {
		return value
	}
	return indented.String()
}
