package rules

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"braid/index/internal/fields"
	"braid/index/internal/shape"
	"braid/model"
)

// maxSourceText is how much of a record a value is looked for in. Regexps are slow, and a record can be hundreds of megabytes.
const maxSourceText = 64 << 10

// Value is something to take from a record, such as a volume's name or an error's cause.
type Value struct {
	Name      string
	Sources   []Source // the first that gives any text wins
	FromIndex bool     // it is built in, and has no sources
}

// The values that the code treats in a way of their own.
const (
	ValueNode        = "node"
	ValueNamespace   = "namespace"
	ValuePod         = "pod"
	ValueWorkload    = "workload"
	ValueProgram     = "program"
	ValueObject      = "object"
	ValueController  = "controller"
	ValueComplaint   = "complaint"
	ValueDetail      = "detail"
	ValueCause       = "cause" // cut down to its root, and compared by template
	ValueContainer   = "container"
	ValueContainerID = "container_id"
	ValueExitCode    = "exit_code"
)

var indexValues = map[string]*Value{
	ValueNode:       {Name: ValueNode, FromIndex: true},
	ValueNamespace:  {Name: ValueNamespace, FromIndex: true},
	ValuePod:        {Name: ValuePod, FromIndex: true},
	ValueWorkload:   {Name: ValueWorkload, FromIndex: true},
	ValueObject:     {Name: ValueObject, FromIndex: true},
	ValueController: {Name: ValueController, FromIndex: true},
	ValueProgram:    {Name: ValueProgram, FromIndex: true},
}

// Source is a part of a record, and optionally a regexp whose first group that matches is the value.
type Source struct {
	part   string
	regexp *regexp.Regexp
	Whole  bool   // as a cause, it is not cut down to its root
	words  string // fixed words, in place of a part
	varies bool   // two records of one shape can give text from different places
}

func parseSource(text string, _ position) (Source, error) {
	if words, ok := strings.CutPrefix(text, "="); ok {
		return Source{words: words}, nil
	}
	text, whole := strings.CutPrefix(text, "quote ")
	part, expr, hasRegexp := strings.Cut(text, " ")
	if _, isField := model.Key(part).Field(); !isField && part != "text" && part != "message" && part != "error" && part != "container" {
		return Source{}, fmt.Errorf("%q is not a part of a record: use text, message, error, container, field.KEY or =WORDS", part)
	}
	if !hasRegexp {
		return Source{part: part, Whole: whole, varies: part == "container"}, nil
	}
	expr = strings.TrimSpace(expr)
	if len(expr) < len("/./") || expr[0] != '/' || expr[len(expr)-1] != '/' {
		return Source{}, fmt.Errorf("after %q, expected a /regexp/", part)
	}
	compiled, err := regexp.Compile(expr[1 : len(expr)-1])
	if err != nil {
		return Source{}, err
	}
	tree, err := syntax.Parse(compiled.String(), syntax.Perl)
	return Source{part: part, regexp: compiled, Whole: whole, varies: part == "container" || !shape.IgnoresNumbers(tree)}, err
}

// IsSteady reports whether the value's sources, as far as the one at last, take their text from the same place in all records of a shape.
func (v *Value) IsSteady(last int) bool {
	return !slices.ContainsFunc(v.Sources[:min(last+1, len(v.Sources))], func(s Source) bool { return s.varies })
}

// Take returns the text that s picks out of r, or "".
func (s Source) Take(r *model.Record) string {
	var text string
	switch s.part {
	case "":
		return s.words
	case "text":
		text = r.Text
	case "message":
		text = r.Message
	case "container":
		text = r.Container
	case "error":
		text = fields.Reason(r)
	default:
		name, _ := model.Key(s.part).Field()
		text, _ = fields.Value(r, name)
	}
	text = text[:min(len(text), maxSourceText)]
	if s.regexp == nil || text == "" {
		return text
	}
	groups := s.regexp.FindStringSubmatch(text)
	if len(groups) == 1 {
		return groups[0]
	}
	for i, group := range groups {
		if i > 0 && group != "" {
			return group
		}
	}
	return ""
}
