package redact

import "strings"

// urlPassword finds the password in user:password@host, or the token in token@host.
func (s *scanner) urlPassword(start int) (next int) {
	rest := s.text[start:min(len(s.text), start+longestSecret)]
	if end := strings.IndexAny(rest, " \t\n\""); end >= 0 {
		rest = rest[:end]
	}
	at := strings.IndexByte(rest, '@')
	if at <= 0 || rest[0] == '[' {
		return 0
	}
	host, _, _ := strings.Cut(rest[at:], "/")
	at += strings.LastIndexByte(host, '@') // people do not escape the @ in a password
	user, password, hasPassword := strings.Cut(rest[:at], ":")
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case strings.ContainsAny(user, "/?,") || hasPath && strings.Trim(port, "0123456789") == "" || strings.HasPrefix(rest[at:], "@sha256:"):
		return 0
	case hasPassword && password != "":
		if strings.ContainsAny(user, "@%") {
			s.add(start, start+len(user), kindEmail, strings.ToLower(strings.Replace(user, "%40", "@", 1)))
		}
		return s.add(start+len(user)+1, start+at, kindPassword, password)
	case len(user) >= 16:
		return s.add(start, start+len(user), kindToken, user)
	}
	return 0
}

// dsnPassword finds the password before the @ of an address that has no scheme:
// user:password@tcp(db:3306), user:password@db:5432, and Oracle's user/password@db.
func (s *scanner) dsnPassword(at int) {
	start := at
	for start > at-longestName && start > 0 && strings.IndexByte(" \t\n\"'", s.text[start-1]) < 0 {
		start--
	}
	login, separator := s.text[start:at], ":"
	if _, rest, isOracle := strings.Cut(login, "oracle:thin:"); isOracle {
		login, separator = rest, "/"
	}
	user, password, _ := strings.Cut(login, separator)
	if password == "" || user == "" || strings.HasPrefix(password, "//") || s.follows(at-len(password), "mailto:") {
		return
	}
	hostEnd := s.skip(at+1, wordByte, longestDomain)
	host := s.text[at+1 : hostEnd]
	isSocket := s.at(hostEnd) == '(' && (host == "tcp" || host == "unix" || host == "") || host == "" && s.at(hostEnd) == '/'
	isServer := host != "" && host != "sha256" && (s.at(hostEnd) == ':' && s.is(hostEnd+1, digit) || s.at(hostEnd) == '/' && !isModuleVersion(host))
	isMailbox := !strings.ContainsAny(password, "!#$%&*?^~")
	switch {
	case isSocket || separator == "/":
	case strings.ContainsAny(user, "/{[") || strings.ContainsAny(password, "{[") || strings.Count(password, "/") > 1:
		return
	case !isServer && (isMailbox || host == ""):
		return
	}
	s.add(at-len(password), at, kindPassword, password)
}

func isModuleVersion(text string) bool {
	return len(text) > 1 && text[0] == 'v' && classes[text[1]] == digit
}
