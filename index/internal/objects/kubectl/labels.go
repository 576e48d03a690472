package kubectl

import (
	"strings"
)

// asLabels reads "a=b" on each line or between commas.
func asLabels(s string) value {
	labels := mapping{}
	for _, pair := range splitList(s) {
		if key, value, found := strings.Cut(pair, "="); found {
			labels[key] = text(value)
		}
	}
	return unlessEmpty(labels)
}

// An annotation is "key: value" since 1.12, and "key=value" before. A long value stands on the lines below its key.
var annotation = lazily(`^([\w./-]+)(?:: +|:$|=)(.*)$`)

func asAnnotations(s string) value {
	annotations := mapping{}
	key := ""
	for line := range strings.SplitSeq(s, "\n") {
		if match := annotation().FindStringSubmatch(line); match != nil {
			key = match[1]
			annotations[key] = text(match[2])
		} else if annotations[key] == text("") {
			annotations[key] = text(line)
		}
	}
	return unlessEmpty(annotations)
}

func unlessEmpty(m mapping) value {
	if len(m) == 0 {
		return nil
	}
	return m
}

var (
	requirement = lazily(`(!?)([\w./-]+)(?:(!?=)([\w.-]*)| (in|notin) \(([^)]*)\))?`)
	operators   = map[string]text{"in": "In", "notin": "NotIn", "!=": "NotIn", "!": "DoesNotExist", "": "Exists"}
)

// asSelector reads "app=cart,tier in (web,api),!canary".
func asSelector(s string) value {
	if isAbsent(s) {
		return nil
	}
	selector := mapping{}
	for _, match := range requirement().FindAllStringSubmatch(s, -1) {
		key, operator, values := match[2], match[1]+match[3]+match[5], match[4]+match[6]
		if operator == "=" {
			selector.at("matchLabels")[key] = text(values)
			continue
		}
		expression := mapping{"key": text(key), "operator": operators[operator]}
		expression.set("values", asList(values))
		selector.append("matchExpressions", expression)
	}
	return unlessEmpty(selector)
}

// asTaints reads "key=value:Effect" on each line.
func asTaints(s string) value {
	var taints list
	for _, word := range splitList(s) {
		taints = append(taints, taint(word))
	}
	return taints
}

func taint(word string) mapping {
	pair, effect, _ := strings.Cut(word, ":")
	key, value, _ := strings.Cut(pair, "=")
	t := mapping{}
	t.set("key", asText(key))
	t.set("value", asText(value))
	t.set("effect", asText(effect))
	return t
}

// asTolerations reads "key:Effect op=Exists for 300s" on each line. Any part can be absent.
func asTolerations(s string) value {
	if isAbsent(s) {
		return nil
	}
	var tolerations list
	for line := range strings.SplitSeq(s, "\n") {
		line, seconds, _ := strings.Cut(line, " for ")
		line, _, _ = strings.Cut(line, "op=")
		t := taint(strings.TrimSpace(line))
		if t["value"] == nil { // "op=Exists" is printed only since 1.19
			t["operator"] = text("Exists")
		}
		t.set("tolerationSeconds", asNumber(seconds))
		tolerations = append(tolerations, t)
	}
	return tolerations
}

// asOwner reads "ReplicaSet/cart-6b7c8d9f4".
func asOwner(s string) value {
	kind, name, found := strings.Cut(s, "/")
	if !found {
		return nil
	}
	return list{mapping{"kind": text(kind), "name": text(name), "controller": boolean(true)}}
}
