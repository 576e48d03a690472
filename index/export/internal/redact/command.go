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
	case s.follows(end, "htpasswd"):
		s.htpasswd(value)
		return 0 // the other arguments are still to be read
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

// htpasswd finds the password in "htpasswd -b FILE USER PASSWORD", whose arguments start at i. With -n there is no FILE.
func (s *scanner) htpasswd(i int) {
	const mostArguments = 12
	flags, operands := "", 0
	for range mostArguments {
		start, end, next := s.argument(i)
		switch argument := s.text[start:end]; {
		case argument == "":
			return
		case operands == 0 && argument[0] == '-':
			flags += argument
		case operands == 0 && consistsOf(argument, digit) && strings.ContainsAny(flags, "Cr"): // a cost
		case !strings.Contains(flags, "b"):
			return
		case operands == 2 || operands == 1 && strings.Contains(flags, "n"):
			s.hideIf(password, start, end, false)
			return
		default:
			operands++
		}
		i = s.skipAny(next, " \t", longestName)
	}
}

// argument delimits the argument of a command that starts at i, without its quotes.
func (s *scanner) argument(i int) (start, end, next int) {
	if quote, content := s.quoteAt(i); content > 0 {
		end = s.quotedEnd(content, quote)
		return content, end, min(end+len(quote), len(s.text))
	}
	end = i
	for end < min(len(s.text), i+longestSecret) && strings.IndexByte(" \t\r\n\"'", s.text[end]) < 0 && s.precedes(end, `\n`, `\"`) == 0 {
		end++
	}
	return i, end, end
}

// takesPassword reports whether a short flag, which starts at start, is that of a password in the command before it.
func (s *scanner) takesPassword(start int, flag string) bool {
	return len(flag) == 2 && slices.ContainsFunc(passwordFlags[flag], func(command string) bool {
		return strings.Contains(s.behind(start, longestName), command)
	})
}
