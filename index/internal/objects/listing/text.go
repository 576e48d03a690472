package listing

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/kinds"
)

// hidden stands for a Secret's value.
const hidden = "<hidden>"

// Text is an object for reading: as kubectl printed it, or else as YAML.
func Text(o *catalog.Object, showSecrets bool) string {
	switch {
	case !o.Partial || o.Kind == "Secret" && !showSecrets: // the description of a token's Secret has the token
		return YAML(o, showSecrets)
	case len(o.Printed.Cells) == 0:
		return string(objects.Copy(o.Printed.Text)) + "\n"
	}
	width := 0
	for _, cell := range o.Printed.Cells {
		width = max(width, len(cell.Header))
	}
	var text strings.Builder
	for _, cell := range o.Printed.Cells {
		fmt.Fprintf(&text, "%-*s  %s\n", width+1, cell.Header+":", cell.Value)
	}
	return text.String()
}

// YAML is an object as kubectl get -o yaml prints it, so without managedFields.
func YAML(o *catalog.Object, showSecrets bool) string {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	node := tree(o, showSecrets)
	quoteOddText(node)
	err := encoder.Encode(node)
	if err != nil {
		return "# " + o.Source + ": " + err.Error() + "\n"
	}
	return text.String()
}

// quoteOddText has tabs escaped, which a terminal would turn into spaces, and quotes what YAML 1.1 takes for a boolean.
func quoteOddText(node *yaml.Node) {
	isOldBoolean := slices.Contains([]string{"yes", "no", "on", "off", "y", "n"}, strings.ToLower(node.Value))
	if node.Tag == "!!str" && (isOldBoolean || strings.ContainsAny(node.Value, "\t\r")) {
		node.Style = yaml.DoubleQuotedStyle
	}
	node.Value = strings.ToValidUTF8(node.Value, "\ufffd")
	for _, child := range node.Content {
		quoteOddText(child)
	}
}

// JSON is YAML's object as JSON on one line.
func JSON(o *catalog.Object, showSecrets bool) []byte {
	return objects.AppendJSON(nil, tree(o, showSecrets))
}

func tree(o *catalog.Object, showSecrets bool) *yaml.Node {
	root := o.Value().Tree()
	if root.Kind != yaml.MappingNode { // its file has shrunk, or it is malformed below its metadata
		root = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{
			objects.StringNode("metadata"), {Kind: yaml.MappingNode, Content: []*yaml.Node{objects.StringNode("name"), objects.StringNode(o.Name), objects.StringNode("namespace"), objects.StringNode(o.Namespace)}},
			objects.StringNode("error"), objects.StringNode(fmt.Sprintf("the object at %s:%d cannot be read whole", o.Source, o.Line)),
		}}
	}
	if child(root, "kind").Value == "" { // the items of a typed list state none
		root.Content = slices.Insert(root.Content, 0, objects.StringNode("kind"), objects.StringNode(kinds.Bare(o.Kind)))
	}
	if child(root, "apiVersion").Value == "" && o.Version != "" {
		root.Content = slices.Insert(root.Content, 0, objects.StringNode("apiVersion"), objects.StringNode(o.Version))
	}
	metadata := child(root, "metadata")
	if i := indexOf(metadata, "managedFields"); i >= 0 {
		metadata.Content = slices.Delete(metadata.Content, i, i+2)
	}
	if kinds.Bare(o.Kind) == "Secret" && !showSecrets {
		hideValues(child(root, "data"), func(string) bool { return true })
		hideValues(child(root, "stringData"), func(string) bool { return true })
		// Tools keep copies of a Secret, or of its token, in annotations of their own.
		hideValues(child(metadata, "annotations"), func(key string) bool { return !strings.HasPrefix(key, "kubernetes.io/service-account.") })
	}
	return root
}

func hideValues(mapping *yaml.Node, isSecret func(key string) bool) {
	if mapping.Kind != yaml.MappingNode && mapping.Tag != "!!null" {
		*mapping = *objects.StringNode(hidden)
	}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if isSecret(mapping.Content[i].Value) {
			mapping.Content[i+1] = objects.StringNode(hidden)
		}
	}
}

func indexOf(mapping *yaml.Node, key string) int {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// child gives the value of a key, or an empty node.
func child(mapping *yaml.Node, key string) *yaml.Node {
	if i := indexOf(mapping, key); i >= 0 {
		return mapping.Content[i+1]
	}
	return &yaml.Node{}
}
