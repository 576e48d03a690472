package export

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"braid/model"
)

// View is what a command needs to show the same records again.
type View struct {
	Paths []string // as the user gave them
	// Flags are the arguments that change how the paths are read, such as "--year=2024". Where the
	// first is the word "demo", they make the bundle again and a command needs no path.
	Flags []string
	Query model.Query
}

// Command is the braid command for the view, quoted so that a shell runs it as it is. The words,
// if any, are a subcommand and its flags.
func (v View) Command(words ...string) string {
	if v.isDemo() {
		if v.Paths = nil; len(words) > 0 {
			return View{Flags: v.Flags}.Command() + " --format=jsonl | " + View{Query: v.Query}.Command(words...)
		}
	}
	args := append(append([]string{"braid"}, words...), v.Flags...)
	if !v.Query.IsEmpty() {
		args = append(args, "-q", v.Query.String())
	}
	for _, path := range v.Paths {
		if mistakable(path) {
			path = "./" + path
		}
		args = append(args, path)
	}
	for i, arg := range args {
		args[i] = shellQuote(arg)
	}
	return strings.Join(args, " ")
}

func (v View) isDemo() bool { return len(v.Flags) > 0 && v.Flags[0] == "demo" }

// mistakable reports whether a path could be taken for a flag or for a subcommand, present or future.
func mistakable(path string) bool {
	return path != "-" && (strings.HasPrefix(path, "-") || !strings.ContainsFunc(path, func(r rune) bool { return r < 'a' || r > 'z' }))
}

func shellQuote(arg string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	if arg != "" && arg[0] != '=' && strings.Trim(arg, plain) == "" {
		return arg
	}
	if utf8.ValidString(arg) && !strings.ContainsFunc(arg, isUnprintable) {
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	// The command is shown and pasted, so it must not hold the control characters themselves.
	var quoted strings.Builder
	for _, c := range []byte(arg) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return "$'" + quoted.String() + "'"
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

// mapped is the view with another query, and with change applied to each of its paths, flags and values.
func (v View) mapped(query model.Query, change func(string) string) View {
	all := func(texts []string) (changed []string) {
		for _, text := range texts {
			changed = append(changed, change(text))
		}
		return changed
	}
	var walk func(model.Query) model.Query
	walk = func(q model.Query) model.Query {
		changed := model.Query{Op: q.Op, Key: q.Key, Values: all(q.Values)}
		for _, arg := range q.Args {
			changed.Args = append(changed.Args, walk(arg))
		}
		return changed
	}
	return View{all(v.Paths), all(v.Flags), walk(query)}
}
