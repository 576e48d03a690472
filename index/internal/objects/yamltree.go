package objects

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxTreeText bounds the library's memory, which is some 100 times its input. etcd stores no object half this large.
const maxTreeText = 4 << 20

// parseTree gives the library's tree of text, put after a prefix that stands at a column.
func parseTree(column int, prefix string, text []byte) (*yaml.Node, error) {
	if len(text) > maxTreeText {
		return nil, errors.New("it is too large to be a Kubernetes object")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(slices.Concat([]byte(strings.Repeat(" ", column)+prefix), text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return &document, nil
	}
	return document.Content[0], nil
}

// tree reads a block value again, with the library.
func (v Value) tree() (Value, error) {
	node, err := parseTree(v.column, "", v.text)
	return Value{syntax: treeYAML, text: v.text, node: node, odd: v.odd}, err
}

// child follows an alias only to something small, or a short text could stand for a huge one.
func (v Value) child(node *yaml.Node) Value {
	v.node = node
	if node.Kind == yaml.AliasNode && isSmall(node.Alias) {
		v.node = node.Alias
	}
	return v
}

func isSmall(node *yaml.Node) bool {
	const mostChildren, longestScalar = 32, 1024
	isLarge := func(n *yaml.Node) bool { return len(n.Content) > 0 || len(n.Value) > longestScalar }
	return len(node.Value) <= longestScalar && len(node.Content) <= mostChildren && !slices.ContainsFunc(node.Content, isLarge)
}

func (v Value) treeFields(yield func([]byte, Value) bool) {
	if v.node.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(v.node.Content, 2) {
		if !yield([]byte(pair[0].Value), v.child(pair[1])) {
			return
		}
	}
}

func (v Value) treeItems(yield func(Value) bool) {
	if v.node.Kind != yaml.SequenceNode {
		return
	}
	for _, item := range v.node.Content {
		if !yield(v.child(item)) {
			return
		}
	}
}

func nodeScalar(node *yaml.Node) string {
	if node.Kind != yaml.ScalarNode || node.ShortTag() == "!!null" {
		return ""
	}
	return node.Value
}
