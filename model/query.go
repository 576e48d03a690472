package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Op says what kind of node a Query is.
type Op uint8

// The kinds of node. The zero Query, an And of nothing, selects every record.
const (
	OpAnd    Op = iota // all of Args
	OpOr               // any of Args
	OpNot              // not Args[0]
	OpTerm             // Key has any of Values
	OpText             // raw or message holds any of Values
	OpRegexp           // raw or message matches Values[0]

	// The comparisons: the field that Key names, against the Number in Values[0].
	OpLess
	OpAtMost
	OpGreater
	OpAtLeast
)

// Key is the name before the colon of a term.
type Key string

// The keys, by their canonical names.
const (
	KeyNode        Key = "node"
	KeyNamespace   Key = "namespace"
	KeyPod         Key = "pod"
	KeyUID         Key = "uid"
	KeyContainer   Key = "container"
	KeyComponent   Key = "component"
	KeySeverity    Key = "severity"   // exactly
	KeyMinSeverity Key = "severity>=" // that or worse
	KeySource      Key = "source"
	KeyPattern     Key = "pattern"
	KeyFinding     Key = "finding"
	KeySince       Key = "since"
	KeyUntil       Key = "until"
	KeyIs          Key = "is"
)

const fieldPrefix = "field."

// FieldKey is the key that tests one of a payload's own fields.
func FieldKey(name string) Key { return Key(fieldPrefix + name) }

// Field returns the payload field that k tests, if it tests one.
func (k Key) Field() (name string, ok bool) { return strings.CutPrefix(string(k), fieldPrefix) }

// Query is a filter as a tree. ParseQuery reads one, and String writes it back.
type Query struct {
	Op     Op
	Args   []Query
	Key    Key
	Values []string
}

// Term selects the records whose key has any of the values. A "*" in a value stands for any text.
func Term(key Key, values ...string) Query { return Query{Op: OpTerm, Key: key, Values: values} }

// Text selects the records that hold any of the texts. Case is ignored in a text with no capital.
func Text(texts ...string) Query { return Query{Op: OpText, Values: texts} }

// Regexp selects the records that match expr. Case is ignored when it has no capital.
func Regexp(expr string) Query { return Query{Op: OpRegexp, Values: []string{expr}} }

// Not selects what q does not.
func Not(q Query) Query {
	if q.Op == OpNot {
		return q.Args[0]
	}
	return Query{Op: OpNot, Args: []Query{q}}
}

// And selects what every query selects.
func And(queries ...Query) Query { return join(OpAnd, queries) }

// Or selects what any query selects. It needs at least one.
func Or(queries ...Query) Query {
	if slices.ContainsFunc(queries, Query.IsEmpty) {
		return Query{}
	}
	return join(OpOr, queries)
}

func join(op Op, queries []Query) Query {
	var args []Query
	for _, q := range queries {
		if q.Op == op {
			args = append(args, q.Args...)
		} else {
			args = append(args, q)
		}
	}
	if len(args) == 1 {
		return args[0]
	}
	return Query{Op: op, Args: args}
}

// IsEmpty reports whether q has no term, and so selects everything.
func (q Query) IsEmpty() bool { return q.Op == OpAnd && len(q.Args) == 0 }

// Terms returns the parts of q that are ANDed at its top level.
func (q Query) Terms() []Query {
	if q.Op == OpAnd {
		return q.Args
	}
	return []Query{q}
}

// Without returns q less its top-level terms on the keys. Negated terms stay.
func (q Query) Without(keys ...Key) Query {
	return And(slices.DeleteFunc(slices.Clone(q.Terms()), func(t Query) bool {
		return t.Op == OpTerm && slices.Contains(keys, t.Key)
	})...)
}

// Matcher compiles a text or regexp node, with its case rule, for finding hits in a string.
func (q Query) Matcher() (*regexp.Regexp, error) {
	parts := make([]string, len(q.Values))
	for i, value := range q.Values {
		expr, cased := regexp.QuoteMeta(value), value
		if q.Op == OpRegexp {
			if _, err := regexp.Compile(value); err != nil {
				return nil, err
			}
			expr, cased = value, regexpSyntax.ReplaceAllString(value, "")
		}
		if strings.HasPrefix(expr, `\Q`) && !strings.Contains(expr, `\E`) {
			expr += `\E`
		}
		parts[i] = "(?i:" + expr + ")"
		if strings.ContainsFunc(cased, unicode.IsUpper) {
			parts[i] = "(?:" + expr + ")"
		}
	}
	return regexp.Compile(strings.Join(parts, "|"))
}

// regexpSyntax finds the capitals of a regexp that are syntax (\S, \p{Greek}, (?P<name>) and not text.
var regexpSyntax = regexp.MustCompile(`\\[pP]\{[^}]*\}|\\[pP]?.|\(\?P?<[^>]*>`)

// String writes q so that ParseQuery reads it back with the same meaning.
func (q Query) String() string {
	switch q.Op {
	case OpAnd:
		return q.joinArgs(" ")
	case OpOr:
		return q.joinArgs(" OR ")
	case OpNot:
		return "-" + q.operand(q.Args[0])
	case OpRegexp:
		return "/" + escapeSlashes(q.Values[0]) + "/"
	}
	values := make([]string, len(q.Values))
	for i, v := range q.Values {
		values[i] = quoteValue(v, q.Op == OpText)
	}
	list := strings.Join(values, ",")
	if q.Op == OpText || q.Key == KeyMinSeverity {
		return string(q.Key) + list
	}
	operator := cmp.Or(q.Op.operator(), ":")
	if name, ok := q.Key.Field(); ok && (name == "" || strings.ContainsFunc(name, isNotKeyRune)) {
		return fieldPrefix + quote(name) + operator + list
	}
	return string(q.Key) + operator + list
}

func (q Query) joinArgs(separator string) string {
	parts := make([]string, len(q.Args))
	for i, arg := range q.Args {
		parts[i] = q.operand(arg)
	}
	return strings.Join(parts, separator)
}

// operand writes arg in parentheses where it binds less tightly than q.
func (q Query) operand(arg Query) string {
	if arg.Op == OpOr || arg.Op == OpAnd && q.Op == OpNot {
		return "(" + arg.String() + ")"
	}
	return arg.String()
}

func quoteValue(value string, isText bool) string {
	plain := value != "" && !strings.ContainsAny(value, `,()"`) && !strings.ContainsFunc(value, unicode.IsSpace)
	if plain && isText {
		plain = value != "OR" && value != "AND" && value[0] != '-' && value[0] != '/' && !strings.ContainsAny(value, ":<>=")
	}
	if plain {
		return value
	}
	return quote(value)
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quote(value string) string { return `"` + quoteEscaper.Replace(value) + `"` }

func escapeSlashes(expr string) string {
	var out []byte
	for i := 0; i < len(expr); i++ {
		if expr[i] == '\\' && i+1 < len(expr) {
			out = append(out, '\\')
			i++
		} else if expr[i] == '/' {
			out = append(out, '\\')
		}
		out = append(out, expr[i])
	}
	return string(out)
}
