package wording

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"braid/index"
	"braid/index/analyze/internal/rules"
)

const (
	// fewestWords is what a cause must keep, to say anything.
	fewestWords = 3
	// shortReason is as long as "no such file or directory", which does not say what was tried.
	shortReason = 25
)

var (
	endsInPath = regexp.MustCompile(`(^| )/\S*[\w.-]$`)
	plainWord  = regexp.MustCompile(`^[A-Za-z][\w'-]*$`)
	rpcError   = regexp.MustCompile(`rpc error: code = \w+ desc = `)
	errorField = regexp.MustCompile(`([^\s.:,])[.:,]?(?: [\w.-]+=[^\s"]+)* err(?:or)?=(?:"([^"]*)"|([^"]))`)
	longPath   = regexp.MustCompile(`\b\w+://[^\s"]{33,}|\B/[^\s"]{40,}`)
	valueDump  = regexp.MustCompile(`^(&?[\w.]+\.\w+\{|map\[)`)
	clauseEnd  = regexp.MustCompile(`[.;,] | \(| - |: [\[{]`)
	dangling   = regexp.MustCompile(`(?i)(\W+(a|an|the|is|are|was|of|to|for|from|in|on|at|by|with|and|or|but|while|because|that))+$`)
	longID     = regexp.MustCompile(`\b([0-9a-f]{8})(?:[0-9a-f]{24,}|(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b`)
)

// abridger returns a function that shortens the hashes, UIDs and names of nodes in a text, and drops gRPC's wrapping.
func abridger(ix *index.Index) func(string) string {
	nodes := ix.Nodes()
	slices.SortFunc(nodes, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return func(text string) string {
		for _, node := range nodes {
			if node != "" && strings.Contains(text, node) {
				text = strings.ReplaceAll(text, node, ix.ShortNode(node))
			}
		}
		return longID.ReplaceAllString(rpcError.ReplaceAllString(text, ""), "$1…")
	}
}

// unframed leaves out of a cause what its logging library put around it, as long as enough remains.
// "[main] com.shop.Till - no change left till=4 shift=late" gives "no change left".
func unframed(framing rules.Patterns, cause string) string {
	cause = errorField.ReplaceAllString(cause, "$1: $2$3")
	for _, frame := range framing {
		if rest := frame.ReplaceAllString(cause, "$1"); len(strings.Fields(rest)) >= fewestWords {
			cause = rest
		}
	}
	return cause
}

// withoutNamespace turns "Deployment shop/cart" into "Deployment cart".
func withoutNamespace(name string) string {
	before, after, found := strings.Cut(name, "/")
	if !found {
		return name
	}
	return before[:strings.LastIndexByte(before, ' ')+1] + after
}

// trimStray ends a cause where a quotation or bracket closes that began in an outer error.
// `connection refused". Reconnecting...` gives "connection refused".
func trimStray(cause string) string {
	depth, quoted := 0, false
	for i, r := range cause {
		switch {
		case r == '"' && (quoted || i == 0 || strings.ContainsRune(" =:([{,", rune(cause[i-1])) || strings.Count(cause, `"`)%2 == 0):
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r) && depth > 0:
			depth--
		case strings.ContainsRune(`")]}`, r) && len(strings.Fields(cause[:i])) >= fewestWords:
			return cause[:i]
		}
	}
	return cause
}

// unwrap drops the outer errors of a chain until it fits in room, but keeps enough to say something.
// "sync pod: mount volume: /data is not a directory" gives, for a room of 30, "/data is not a directory".
func unwrap(cause string, room int) string {
	for utf8.RuneCountInString(cause) > room {
		outer, inner := cutOuter(cause)
		if len(strings.Fields(inner)) < fewestWords {
			break
		}
		if valueDump.MatchString(inner) {
			return outer
		}
		// A short reason says little without the file that it is about: "…/tls.crt: no such file or directory".
		if slash := strings.LastIndexByte(outer, '/'); endsInPath.MatchString(outer) {
			if named := "…" + cause[slash:]; utf8.RuneCountInString(named) <= room {
				return named
			}
		}
		if cause = trimStray(inner); utf8.RuneCountInString(cause) <= shortReason {
			return withLastWords(outer, cause, room)
		}
	}
	return cause
}

// withLastWords puts before a short reason as many plain words from the end of its outer error as fit, if those are enough to say what failed.
// "pod 1f0e found, but cannot remove its dir" and "not a directory" give "…but cannot remove its dir: not a directory".
func withLastWords(outer, reason string, room int) string {
	words, kept := strings.Fields(outer), 0
	room -= utf8.RuneCountInString("…: " + reason)
	for _, word := range slices.Backward(words) {
		if room -= len(word) + len(" "); room < 0 || !plainWord.MatchString(word) {
			break
		}
		kept++
	}
	if kept < fewestWords {
		return reason
	}
	return "…" + strings.Join(words[len(words)-kept:], " ") + ": " + reason
}

// abridgeStatement makes room for the end of an object's message, where that says enough. whole is that message, if the statement has only its start.
// "Pool a became Degraded (Sync): checking: bad file" gives "Pool a became Degraded: bad file".
func abridgeStatement(statement, whole string, framing rules.Patterns) string {
	const enough = 30
	what, message := cutOuter(statement)
	if message == "" {
		return statement
	}
	if strings.HasPrefix(whole, strings.TrimSuffix(message, "…")) {
		message = whole
	}
	what, _, _ = strings.Cut(what, " (")
	message = unframed(framing, message)
	room := longestTitle - utf8.RuneCountInString(what+": ")
	if end := unwrap(message, room); enough <= utf8.RuneCountInString(end) && utf8.RuneCountInString(end) <= room+enough {
		message = end
	}
	return what + ": " + message
}

// cutOuter cuts a chain of errors at its first ": " outside brackets. Without one, inner is empty.
func cutOuter(cause string) (outer, inner string) {
	depth := 0
	for i, r := range cause {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth = max(depth-1, 0)
		case depth == 0 && strings.HasPrefix(cause[i:], ": "):
			return cause[:i], cause[i+len(": "):]
		}
	}
	return cause, ""
}

// cutToFit ends a long title with its last whole clause. Where that would say too little, it shortens
// paths and addresses, and then cuts between two words.
func cutToFit(title string) string {
	if utf8.RuneCountInString(title) <= longestTitle {
		return title
	}
	if whole := wholeClauses(title); whole != "" {
		return whole
	}
	runes := []rune(longPath.ReplaceAllStringFunc(title, bothEnds))
	if len(runes) <= longestTitle {
		return string(runes)
	}
	kept := string(runes[:longestTitle-1])
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)*3/4 {
		kept = dangling.ReplaceAllString(kept[:space], "")
	}
	return strings.TrimRight(kept, ` ,;:([{'…`) + "…"
}

// wholeClauses is as much of a title as fits, if that ends a clause of its cause outside any bracket or quotation.
func wholeClauses(title string) string {
	const enough = 20
	what, _ := cutOuter(title)
	for _, end := range slices.Backward(clauseEnd.FindAllStringIndex(title, -1)) {
		kept := title[:end[0]]
		count := func(marks ...string) (n int) {
			for _, mark := range marks {
				n += strings.Count(kept, mark)
			}
			return n
		}
		isClosed := count("(", "[", "{") == count(")", "]", "}") && count(`"`)%2 == 0
		// What follows a later colon is the reason, so a clause before that would hide it.
		if rest := title[end[1]:]; isClosed && len(kept) >= len(what)+enough && utf8.RuneCountInString(kept) <= longestTitle && (title[end[0]] != ',' || !strings.Contains(rest, ": ")) {
			return kept
		}
	}
	return ""
}

func bothEnds(word string) string {
	const head, tail = 20, 12
	runes := []rune(word)
	return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
}
