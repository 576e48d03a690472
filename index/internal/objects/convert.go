package objects

import (
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"
)

// deepestTree bounds recursion. The schemas of custom resources nest some 40 levels.
const deepestTree = 500

// Tree gives a value as the library's tree, in block style and without aliases. The caller may change it.
func (v Value) Tree() *yaml.Node { return v.toTree(0) }

func (v Value) toTree(depth int) *yaml.Node {
	null := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}
	if v.odd = nil; v.syntax == blockYAML {
		tree, err := v.tree()
		if err != nil || tree.node.Kind == 0 {
			return null
		}
		v = tree
	}
	kind, tag := v.kindAndTag()
	if depth > deepestTree || kind == yaml.AliasNode || tag == "!!null" {
		return null
	}
	node := &yaml.Node{Kind: kind, Tag: tag}
	for key, field := range v.Fields {
		node.Content = append(node.Content, StringNode(string(key)), field.toTree(depth+1))
	}
	for item := range v.Items {
		node.Content = append(node.Content, item.toTree(depth+1))
	}
	node.Value = v.Str()
	return node
}

// StringNode is a scalar of a tree.
func StringNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func (v Value) kindAndTag() (yaml.Kind, string) {
	switch {
	case v.syntax == treeYAML && v.node.Kind == yaml.ScalarNode:
		return yaml.ScalarNode, v.node.ShortTag()
	case v.syntax == treeYAML:
		return v.node.Kind, ""
	case v.text[0] == '{':
		return yaml.MappingNode, ""
	case v.text[0] == '[':
		return yaml.SequenceNode, ""
	case v.text[0] == '"':
		return yaml.ScalarNode, "!!str"
	}
	return yaml.ScalarNode, (&yaml.Node{Kind: yaml.ScalarNode, Value: string(v.text)}).ShortTag()
}

// AppendJSON appends a tree as JSON on one line, with its keys in their order.
func AppendJSON(dst []byte, node *yaml.Node) []byte {
	if node.Kind == yaml.ScalarNode {
		if node.Tag != "!!str" && json.Valid([]byte(node.Value)) {
			return append(dst, node.Value...)
		}
		if node.Tag == "!!bool" {
			return append(dst, strings.ToLower(node.Value)...)
		}
		return AppendString(dst, node.Value)
	}
	opening, separators, closing := byte('['), ",,", byte(']')
	if node.Kind == yaml.MappingNode {
		opening, separators, closing = '{', ",:", '}'
	}
	dst = append(dst, opening)
	for i, child := range node.Content {
		if i > 0 {
			dst = append(dst, separators[i%2])
		}
		dst = AppendJSON(dst, child)
	}
	return append(dst, closing)
}

// AppendString appends text as a JSON string.
func AppendString(dst []byte, text string) []byte {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // a string always encodes
	return append(dst, strings.TrimSuffix(quoted.String(), "\n")...)
}
