package kubectl

import (
	"slices"
	"strconv"
	"strings"
)

// generalPrinter is for kinds that have no printer of their own. Their columns are their authors' choice.
var generalPrinter = &printer{
	readRow: func(r row, o mapping) {
		addColumnConditions(r, o, "Ready", "Available", "Synced", "Healthy", "Degraded")
		note := r.get("MESSAGE")
		if status := r.get("STATUS"); strings.Contains(status, " ") {
			note = status
		} else {
			o.set("status.phase", asText(status))
		}
		o.set("status.phase", asText(r.get("PHASE")))
		if ready := o.conditionOf("Ready"); ready != nil {
			ready.set("reason", asText(r.get("REASON")))
			ready.set("message", asText(note))
		}
	},
}

// readFieldByField reads the description of a custom resource, which is all of its JSON with the keys spelt as words.
func readFieldByField(d *description, o mapping) {
	o.set("apiVersion", asText(d.own("API Version")))
	for _, e := range d.children {
		switch e.key {
		case "", "Name", "Namespace", "Labels", "Annotations", "API Version", "Kind", "Events":
		case "Metadata", "Spec", "Status":
			for _, inner := range slices.Backward(e.children) { // where indents were lost keys repeat, and the first is the right one
				if inner.key != "" && (e.key != "Metadata" || slices.Contains(metadataKeys, inner.key)) {
					o.at(jsonKey(e.key))[jsonKey(inner.key)] = readEntry(inner)
				}
			}
		default:
			o[jsonKey(e.key)] = readEntry(e)
		}
	}
}

var metadataKeys = keys("Creation Timestamp,Deletion Timestamp,Finalizers,Generation,Owner References,Resource Version,UID")

// listKeys are lists even when they have one item, which looks the same as a mapping.
var listKeys = keys("Conditions,History,Versions,Owner References,Related Objects,Containers,Ports,Rules,Addresses,Tolerations,Taints")

func readEntry(e *entry) value {
	if len(e.children) == 0 || e.value != "" {
		return readScalar(e.value)
	}
	if e.children[0].key == "" {
		var items list
		for _, c := range e.children {
			items = append(items, readScalar(c.text))
		}
		return items
	}
	items := readItems(e.children)
	if len(items) == 1 && !slices.Contains(listKeys, e.key) {
		return items[0]
	}
	return items
}

// readItems cuts a list into its items. Nothing stands between them, but the keys of each are in alphabetical order.
// So "Reason, Status, Type, Message, Status, Type" is two items. Entries whose keys never repeat are one.
func readItems(entries []*entry) (items list) {
	distinct := map[string]bool{}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.key == "" })
	for _, e := range entries {
		distinct[e.key] = true
	}
	var item mapping
	previous := ""
	for _, e := range entries {
		key := jsonKey(e.key)
		if item == nil || len(distinct) < len(entries) && key <= previous {
			item = mapping{}
			items = append(items, item)
		}
		item[key], previous = readEntry(e), key
	}
	return items
}

func readScalar(s string) value {
	if n, err := strconv.Atoi(s); err == nil && strconv.Itoa(n) == s {
		return number(n)
	}
	switch s {
	case "true", "false":
		return asBoolean(s)
	case "<nil>":
		return nil
	}
	return text(s)
}

// jsonKey undoes kubectl's spelling: "Last Transition Time" is lastTransitionTime, and "API Version" is apiVersion.
func jsonKey(key string) string {
	first, rest, _ := strings.Cut(key, " ")
	return strings.ToLower(first) + strings.ReplaceAll(rest, " ", "")
}
