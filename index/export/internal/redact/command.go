package redact

import (
	"slices"
	"strings"
)

// passwordFlags are the short flags that take a password, each with the commands in which it does.
var passwordFlags = map[string][]string{
	"-p": {"login ", "sshpass ", "mysql", "mariadb", "mongo"},
	"-P": {"ipmitool ", "sqlcmd "},
	"-a": {"redis-cli "},
	"-w": {"ldap"},
}

// afterSpace finds a secret that only a space parts from the word that announces it: in a command, a header or a sentence.
func (s *scanner) afterSpace(start, end int) (next int) {
	value := s.skipAny(end, " \t", longestName)
	if s.text[start] == '-' {
		return s.flagValue(start, end, value)
	}
	switch {
	case s.follows(end, "bearer"):
		if s.startsField(value) || s.skip(value, wordByte|base64Sign, 6) < value+6 {
			return 0
		}
		return s.hideIf(token, value, s.bareEnd(field{level: token}, value), true)
	case s.follows(end, "identified by"):
		return s.hideValue(field{password, start, end}, value)
	case !s.follows(end, "password", "passwd", "passphrase", "pass", "pw", "token", "secret", "key", "auth"):
		return 0
	}
	level := s.secrecyOf(s.text[start:end])
	value = max(value, s.precedes(value, "is: ", "is ", "was ", "set to ", "to "))
	quote, content := s.quoteAt(value)
	key := s.text[start:end]
	isVariable := consistsOf(key, upper|underscore|digit) && (s.at(start-1) == '{' || level == password && key != "PASSWORD")
	isDirective := level == password && consistsOf(key, lower|underscore|dash) && !strings.HasPrefix(key, "pass")
	switch {
	case content > 0 && level == password:
		return s.hideIf(password, content, s.quotedEnd(content, quote), false)
	case content > 0 && s.follows(end, "secret") && consistsOf(s.text[content:s.quotedEnd(content, quote)], lower|digit|dash|dot):
		return 0 // secret "name" not found
	case content > 0:
		return s.hideIf(min(level, related), content, s.quotedEnd(content, quote), false)
	case s.startsField(value) || !s.is(value, alphanumeric) || level == notSecret:
		return 0
	case isVariable || isDirective: // {DB_PASSWORD x nil}, requirepass x
		return s.hideIf(level, value, s.bareEnd(field{}, value), true)
	case level == password:
		if end := s.bareEnd(field{}, value); !isWords(strings.ReplaceAll(s.text[value:end], "-", "")) {
			return s.hideIf(token, value, end, true)
		}
		return 0
	}
	return s.hideIf(min(level, related), value, s.bareEnd(field{}, value), true)
}

// flagValue finds the secret in --token x, curl -u user:x and login -p x.
func (s *scanner) flagValue(start, end, value int) (next int) {
	flag := s.text[start:end]
	if s.at(value) == '-' && s.is(value+1, letter|dash) || s.at(value) == '=' || s.at(value) == ':' {
		return 0
	}
	if flag == "-u" || flag == "--user" || flag == "--proxy-user" {
		value = s.skipAny(value, `\"'`, 8)
		colon := s.skip(value, wordByte, longestName)
		if s.at(colon) != ':' || consistsOf(s.text[value:colon], digit) || s.follows(colon, "system") { // 1000:1000, system:admin
			return 0
		}
		return s.hideIf(password, colon+1, s.bareEnd(field{}, colon+1), false)
	}
	level := s.secrecyOf(flag)
	if s.takesPassword(start, flag) {
		level = password
	}
	if level == notSecret {
		return 0
	}
	return s.hideValue(field{level, start, end}, value)
}

// takesPassword reports whether a short flag, which starts at start, is that of a password in the command before it.
func (s *scanner) takesPassword(start int, flag string) bool {
	return len(flag) == 2 && slices.ContainsFunc(passwordFlags[flag], func(command string) bool {
		return strings.Contains(s.behind(start, longestName), command)
	})
}
