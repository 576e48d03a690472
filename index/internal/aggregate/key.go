package aggregate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"braid/index/internal/fields"
	"braid/index/internal/names"
	"braid/index/internal/needle"
	"braid/index/internal/pattern"
	"braid/model"
)

// Key is something that records have a value of: a column, a field, or a regexp's group. The zero Key is none.
type Key struct {
	name   string // as the user wrote it
	column *column
	field  string
	regexp *regexp.Regexp
	filter needle.Filter // admits the records that can have a value
}

// inputs is a set of what a key's value depends on.
type inputs uint8

const (
	fromOrigin inputs = 1 << iota
	fromPod
	fromSeverity
	fromPattern
	fromText
)

// column is a key that every record has.
type column struct {
	inputs inputs
	term   model.Key // selects by it, if a term can
	value  func(r *model.Record, pod model.Pod) string
}

var columnsByName = map[string]*column{
	"node":      {fromOrigin, model.KeyNode, func(r *model.Record, _ model.Pod) string { return r.Node }},
	"namespace": {fromOrigin | fromPod, model.KeyNamespace, func(r *model.Record, _ model.Pod) string { return r.Namespace }},
	"pod":       {fromPod, model.KeyPod, func(r *model.Record, _ model.Pod) string { return r.Pod }},
	"pod_uid":   {fromPod, model.KeyUID, func(r *model.Record, _ model.Pod) string { return r.PodUID }},
	"workload":  {fromPod, "", func(_ *model.Record, pod model.Pod) string { return names.Workload(pod) }},
	"container": {fromOrigin, model.KeyContainer, func(r *model.Record, _ model.Pod) string { return r.Container }},
	"component": {fromOrigin, model.KeyComponent, func(r *model.Record, _ model.Pod) string { return r.Component }},
	"subsystem": {fromOrigin, "", func(r *model.Record, _ model.Pod) string { return r.Subsystem }},
	"source":    {fromOrigin, model.KeySource, func(r *model.Record, _ model.Pod) string { return r.Source }},
	"severity":  {fromSeverity, model.KeySeverity, func(r *model.Record, _ model.Pod) string { return r.Severity.String() }},
	"pattern":   {fromPattern, model.KeyPattern, func(r *model.Record, _ model.Pod) string { return pattern.ID(pattern.Append(nil, r)) }},
	"caller":    {fromText, "", func(r *model.Record, _ model.Pod) string { return r.Caller }},
	"message":   {fromText, "", func(r *model.Record, _ model.Pod) string { return r.Message }},
}

// exportColumns mean a record's own in an export, and a field anywhere else.
var exportColumns = []string{"time", "time_inferred", "line", "offset", "raw"}

// ParseKeys reads a list with commas between its keys. A comma inside a /regexp/ is the regexp's.
func ParseKeys(list string) (keys []Key, err error) {
	for more := true; more; {
		var name string
		name, list, more = cutKey(strings.TrimLeft(list, " "))
		key, err := parseKey(strings.TrimRight(name, " "))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(keys, key.Equal) {
			return nil, fmt.Errorf("the key %s is given twice", key)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func cutKey(list string) (name, rest string, more bool) {
	if !strings.HasPrefix(list, "/") {
		return strings.Cut(list, ",")
	}
	for i := 1; i < len(list); i++ {
		if list[i] == '\\' {
			i++
		} else if strings.HasPrefix(list[i:], "/,") {
			return list[:i+1], list[i+2:], true
		}
	}
	return list, "", false
}

// parseKey reads one key: a column's name, field.NAME, any other NAME for that field, or a /regexp/ with one group.
func parseKey(name string) (Key, error) {
	if strings.HasPrefix(name, "/") {
		return parseRegexp(name)
	}
	if c := columnsByName[name]; c != nil {
		return Key{name: name, column: c}, nil
	}
	field, _ := model.Key(name).Field()
	if field == "" {
		return Key{}, errors.New("a key is empty")
	}
	key := FieldKey(field)
	key.name = name
	return key, nil
}

// FieldKey is the key of a field. It is written as the bare name, unless that would be another key.
func FieldKey(field string) Key {
	key := Key{name: field, field: field, filter: needle.Holding(fields.Words(field)...)}
	_, hasPrefix := model.Key(field).Field()
	if hasPrefix || columnsByName[field] != nil || slices.Contains(exportColumns, field) || strings.HasPrefix(field, "/") {
		key.name = string(model.FieldKey(field))
	}
	return key
}

func parseRegexp(name string) (Key, error) {
	expr, closed := strings.CutSuffix(name[1:], "/")
	if !closed {
		return Key{}, fmt.Errorf("the regexp %s has no closing slash", name)
	}
	q := model.Regexp(expr)
	compiled, err := q.Matcher()
	if err != nil {
		return Key{}, err
	}
	if compiled.NumSubexp() != 1 {
		return Key{}, fmt.Errorf("%s needs one group in parentheses, round the value, and has %d; (?:...) makes none", name, compiled.NumSubexp())
	}
	n, err := needle.Compile(q)
	if err != nil {
		return Key{}, err
	}
	return Key{name: name, regexp: compiled, filter: n.Filter}, nil
}

// String is the key as it was written.
func (k Key) String() string { return k.name }

// Equal reports whether two keys are the same, as took and field.took are.
func (k Key) Equal(other Key) bool {
	return k.name == other.name || k.field != "" && k.field == other.field
}

// Term selects the records that have the value, or for "" those that have none. It fails for a key that no term can name.
func (k Key) Term(value string) (model.Query, bool) {
	switch {
	case k.field != "" && value == "":
		return model.Or(model.Not(model.Term(model.FieldKey(k.field), "*")), model.Term(model.FieldKey(k.field), "")), true
	case k.field != "":
		return model.Term(model.FieldKey(k.field), value), true
	case k.column != nil && k.column.term != "":
		return model.Term(k.column.term, value), true
	}
	return model.Query{}, false
}

// Value returns the key's value in a record, or "". pod is the record's pod, as the index lists it.
func (k Key) Value(r *model.Record, pod model.Pod) string {
	switch {
	case k.column != nil:
		return k.column.value(r, pod)
	case k.regexp != nil:
		if value := k.group(r.Message); value != "" {
			return value
		}
		return k.group(r.Raw)
	}
	value, _ := fields.Value(r, k.field)
	return value
}

func (k Key) group(text string) string {
	if match := k.regexp.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func (k Key) inputs() inputs {
	if k.column != nil {
		return k.column.inputs
	}
	return fromText
}
