package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// position is a line of a rules file.
type position struct {
	file string
	line int
}

func (p position) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.file, p.line, fmt.Sprintf(format, args...))
}

// node is a YAML node that knows its position. Walking nodes, rather than decoding into structs,
// gives every fault its line and words that do not name Go types.
type node struct {
	*yaml.Node
	position
}

func (n node) child(c *yaml.Node) node {
	at := position{n.file, c.Line}
	if c.Kind == yaml.AliasNode {
		c = c.Alias
	}
	return node{c, at}
}

// setter reads a node into a rule.
type setter func(node) error

// eachPair visits a mapping's keys and values.
func (n node) eachPair(visit func(key, value node) error) error {
	if n.Tag == "!!null" {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		return n.errorf("expected lines of the form key: value")
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := n.child(pair[0])
		if seen[key.Value] {
			return key.errorf("%q is given twice", key.Value)
		}
		seen[key.Value] = true
		if err := visit(key, n.child(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

// read sets each key of a mapping, and insists on the required ones.
func (n node) read(setters map[string]setter, required ...string) error {
	missing := slices.Clone(required)
	err := n.eachPair(func(key, value node) error {
		set, ok := setters[key.Value]
		if !ok {
			return key.errorf("%q is not a key here: use %s", key.Value, strings.Join(slices.Sorted(maps.Keys(setters)), ", "))
		}
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == key.Value })
		return set(value)
	})
	if err == nil && len(missing) > 0 {
		return n.errorf("%q is missing", missing[0])
	}
	return err
}

// each visits the items of a list. A lone item needs no list round it.
func each(visit setter) setter {
	return func(n node) error {
		if n.Tag == "!!null" {
			return nil
		}
		if n.Kind != yaml.SequenceNode {
			return visit(n)
		}
		for _, item := range n.Content {
			if err := visit(n.child(item)); err != nil {
				return err
			}
		}
		return nil
	}
}

// scalar reads one piece of text with parse.
func scalar[T any](parse func(string, position) (T, error), use func(T)) setter {
	return func(n node) error {
		if n.Kind != yaml.ScalarNode {
			return n.errorf("expected text; put it in single quotes if it starts with { or [, or holds a colon")
		}
		if n.Tag == "!!null" || strings.TrimSpace(n.Value) == "" {
			return n.errorf("the value is empty")
		}
		parsed, err := parse(strings.TrimSpace(n.Value), n.position)
		if err != nil {
			return n.errorf("%v", err)
		}
		use(parsed)
		return nil
	}
}

func one[T any](into *T, parse func(string, position) (T, error)) setter {
	return scalar(parse, func(parsed T) { *into = parsed })
}

func many[T any](into *[]T, parse func(string, position) (T, error)) setter {
	return each(scalar(parse, func(parsed T) { *into = append(*into, parsed) }))
}

func references[R rule](into *Refs[R]) setter {
	return func(n node) error {
		into.position = n.position
		return many(&into.ids, parseText)(n)
	}
}

func parseText(text string, _ position) (string, error) { return text, nil }

func parseDuration(text string, _ position) (time.Duration, error) {
	const longest = 365 * 24 * time.Hour // so that sums of durations cannot overflow
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > longest {
		return 0, fmt.Errorf("%q is not a duration such as 90s, 5m or 2h", text)
	}
	return d, nil
}

func parseCount(text string, _ position) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a whole number above 0", text)
	}
	return n, nil
}

func parseSwitch(text string, _ position) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes":
		return true, nil
	case "false", "no":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", text)
}
