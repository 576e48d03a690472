package objects

// Until Kubernetes 1.10, `kubectl cluster-info dump` printed the server's internal types, which have no JSON names.
// Their keys are Go's field names, nothing is left out for being empty, and the metadata stands among the rest:
//
//	{"name": "a", "uid": "1", "Spec": {"NodeName": "n", "Affinity": null}}
//
// is respelt as {"metadata": {"name": "a", "uid": "1"}, "spec": {"nodeName": "n"}}.

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

var (
	// The keys of these mappings are the user's own.
	freeForm = []string{"labels", "annotations", "selector", "nodeSelector", "matchLabels", "data", "capacity", "allocatable", "limits", "requests"}
	renamed  = map[string]string{"LastTerminationState": "lastState", "ReportingController": "reportingComponent"}
)

func respell(object *yaml.Node) {
	gatherMetadata(object)
	respellKeys(object)
}

// gatherMetadata moves the keys that start with a small letter, which are the metadata's, to a mapping of their own.
func gatherMetadata(object *yaml.Node) {
	if object.Kind != yaml.MappingNode {
		return
	}
	metadata := &yaml.Node{Kind: yaml.MappingNode}
	rest := []*yaml.Node{StringNode("metadata"), metadata}
	for pair := range slices.Chunk(object.Content, 2) {
		if key := pair[0].Value; key == lowerInitial(key) && key != "kind" && key != "apiVersion" {
			metadata.Content = append(metadata.Content, pair...)
		} else {
			rest = append(rest, pair...)
		}
	}
	object.Content = rest
}

func respellKeys(node *yaml.Node) {
	if node.Kind != yaml.MappingNode {
		for _, item := range node.Content {
			respellKeys(item)
		}
		return
	}
	var kept []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		key, field := pair[0], pair[1]
		if field.Tag == "!!null" || field.Kind == yaml.ScalarNode && field.Value == "" {
			continue
		}
		if key.Value == "Template" {
			gatherMetadata(field)
		}
		if name, found := renamed[key.Value]; found {
			key.Value = name
		}
		if key.Value = lowerInitial(key.Value); !slices.Contains(freeForm, key.Value) {
			respellKeys(field)
		}
		kept = append(kept, key, field)
	}
	node.Content = kept
}

// lowerInitial turns a Go name into a JSON one: NodeName, UID and HTTPGet into nodeName, uid and httpGet.
func lowerInitial(name string) string {
	capitals := strings.IndexFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsUpper(r) })
	if capitals < 0 {
		capitals = len(name)
	} else if capitals > 1 {
		capitals--
	}
	return strings.ToLower(name[:capitals]) + name[capitals:]
}
