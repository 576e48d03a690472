package pattern

import (
	"bytes"
	"strings"
)

// A bare name looks like any word, so only its place in the sentence can show it: "for user alice" and "user alice
// logged in" name someone, and "user not found" and "host down" do not. In doubt a word is kept.

// isNamingNoun knows the nouns that a bare name follows. "container" and "node" are not among them, since
// "container runtime" and "node lease" are far commoner than a name.
func isNamingNoun(word []byte) bool {
	switch string(word) {
	case "user", "User", "username", "host", "Host", "hostname", "tenant", "Tenant", "account", "Account", "customer", "Customer",
		"database", "Database", "table", "Table", "topic", "Topic", "queue", "Queue", "bucket", "Bucket", "thread", "Thread",
		"namespace", "Namespace", "imagestream":
		return true
	}
	return false
}

// isNamingKey knows the keys whose value is a name, however it looks.
func isNamingKey(key []byte) bool {
	return isNamingNoun(key) || string(key) == "name" || string(key) == "thread_name" || string(key) == "threadName"
}

// cutLastWord splits the template so far before its last word.
func cutLastWord(text []byte) (before, word []byte) {
	start := len(text)
	for start > 0 && classes[text[start-1]]&inWord != 0 {
		start--
	}
	return text[:start], text[start:]
}

// isNamed reports whether the words round a word of letters make it a name.
func isNamed(word string, before []byte, after string) bool {
	if len(before) < len("for ") || before[len(before)-1] != ' ' {
		return false
	}
	before, noun := cutLastWord(before[:len(before)-1])
	if key, isKey := bytes.CutSuffix(noun, []byte(":")); isKey {
		// In a list of keys and values, and not in "cannot add user: forbidden".
		return isNamingKey(key) && endsListItem(before)
	}
	if string(noun) == "for" { // sshd's "Failed password for alice from 192.0.2.7"
		address, found := strings.CutPrefix(after, " from ")
		return found && address != "" && classes[address[0]] == digit
	}
	if !isNamingNoun(noun) || isCommonWord(word) {
		return false
	}
	_, lead := cutLastWord(bytes.TrimSuffix(before, []byte(" ")))
	next := nextWord(after)
	return strings.ContainsAny(word, "._-") || followsName(next) || leadsName(lead) && next == ""
}

func endsListItem(before []byte) bool {
	return bytes.HasSuffix(before, []byte(", ")) || len(before) > 0 && strings.IndexByte("[({", before[len(before)-1]) >= 0
}

// nextWord is the word after one space, or "" at the end of a clause.
func nextWord(after string) string {
	rest, spaced := strings.CutPrefix(after, " ")
	end := 0
	for spaced && end < len(rest) && classes[rest[end]]&(lower|upper) != 0 {
		end++
	}
	return rest[:end]
}

func leadsName(word []byte) bool {
	switch string(word) {
	case "for", "from", "to", "by", "as", "on", "in", "of", "with", "invalid", "Invalid", "unknown", "Unknown", "such":
		return true
	}
	return false
}

func followsName(word string) bool {
	switch word {
	case "from", "on", "in", "at", "by", "with", "to", "for", "via", "port", "after",
		"is", "was", "has", "had", "does", "did", "not", "cannot", "already", "took", "got", "went", "became":
		return true
	}
	return len(word) > len("used") && strings.HasSuffix(word, "ed")
}

// isCommonWord knows what follows such a noun and is no name: the rest of a sentence, or of a compound noun.
func isCommonWord(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "if", "as", "of", "no", "when", "while", "because", "due", "that", "which", "this", "it", "with", "without",
		"are", "were", "have", "can", "could", "may", "must", "should", "will", "would", "do", "now", "still", "too",
		"exists", "found", "lost", "gone", "down", "up", "full", "empty", "busy", "dead", "died", "sent", "set", "left", "ready", "invalid", "unknown",
		"error", "failure", "timeout", "mismatch", "conflict", "overflow", "crash", "exit", "start", "stop", "restart", "shutdown", "panic",
		"name", "id", "ID", "key", "path", "port", "network", "address", "status", "state", "info", "data", "list", "count", "size", "length", "limit", "quota",
		"type", "group", "role", "agent", "token", "password", "login", "logout", "access", "input", "request", "response", "record", "profile", "config",
		"credentials", "certificate", "cache", "lock", "pool", "schema", "index", "scan", "query", "file", "disk", "memory", "process", "server", "service",
		"controller", "manager", "worker", "lookup", "check", "sync", "update", "delete", "create", "read", "write", "backup", "restore", "policy", "label", "event":
		return true
	}
	for _, ending := range [...]string{"ing", "ion", "ions", "ment", "able", "ity", "ure", "ly", "ed"} {
		if len(word) > len(ending)+3 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return followsName(word)
}

// isHostName knows a domain name by its last label, since "spec.template.spec" and "java.net.Socket" have the same shape.
func isHostName(word string) bool {
	switch dot := strings.LastIndexByte(word, '.'); word[dot+1:] {
	case "com", "org", "net", "io", "dev", "cloud", "local", "localdomain", "internal", "lan", "corp", "svc", "example":
		return dot > 0
	}
	return false
}

// longestThread is the most that Java's loggers print of a thread's name, near enough.
const longestThread = 80

// threadLength measures the "main" of "[main] Started" or the "default task-3" of "(default task-3) Started", given
// the text after the opening bracket. It gives 0 for what is no thread: a level, a verdict, or all of the message.
func threadLength(rest string, closer byte) int {
	length := strings.IndexByte(rest[:min(len(rest), longestThread)], closer)
	if length < 0 || !strings.HasPrefix(rest[length+1:], " ") || strings.TrimSpace(rest[length+1:]) == "" {
		return 0
	}
	name := strings.TrimSpace(rest[:length])
	isPhrase := strings.Contains(name, ": ") || strings.Count(name, " ") > 1 && !strings.ContainsAny(name, "-#|")
	switch name {
	case "debug", "info", "notice", "warn", "warning", "error", "fatal", "ok", "failed":
		return 0
	}
	if isPhrase || !strings.ContainsFunc(name, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return 0
	}
	return length
}
