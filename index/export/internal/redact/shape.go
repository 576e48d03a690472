package redact

import "strings"

// tokenPrefixes begin the tokens of well-known services, which are secrets wherever they stand.
var tokenPrefixes = byFirstByte(`AKIA ASIA ABIA ACCA AIza ya29. GOCSPX- LTAI ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt-
	glptt- glsa_ glc_ xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp- sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ hvs. hvb. hvr. npm_
	pypi- dckr_pat_ dop_v1_ doo_v1_ hf_ SG. shpat_ dapi tskey- ATATT AGE-SECRET-KEY- SWMTKN- K10`)

// shortestShaped is the length of an AWS key ID, and no other is shorter.
const shortestShaped = 20

func byFirstByte(words string) (table [256][]string) {
	for _, word := range strings.Fields(words) {
		table[word[0]] = append(table[word[0]], word)
	}
	return table
}

// shapedToken finds a token that its own spelling gives away.
func (s *scanner) shapedToken(start, end int, has class) (next int) {
	word := strings.TrimRight(s.text[start:end], ".")
	end = start + len(word)
	switch {
	case s.at(end) == '~' && (word == "sha256" || len(word) == len("abc8Q") && word[4] == 'Q'): // OpenShift's, and Entra ID's
		if next = s.skipRun(end+1, wordByte, '~'); next-end > shortestShaped {
			next = start + len(strings.TrimRight(s.text[start:next], "."))
			return s.add(start, next, kindToken, s.text[start:next])
		}
	case strings.HasPrefix(word, "-p") && len(word) > 2 && !s.is(start+2, dash) && strings.Contains(s.behind(start, longestName), "mysql"):
		return s.hideIf(password, start+2, s.bareEnd(field{}, start+2), false)
	case word == "hooks.slack.com" && s.precedes(end, "/services/") > 0:
		s.domain(start, word)
		return s.hideIf(password, end+len("/services/"), s.skipRun(end, alphanumeric, '/'), false)
	case s.is(end-1, digit) && s.botTokenEnd(word, end) > 0:
		start, end = end-len(strings.TrimPrefix(word, "bot")), s.botTokenEnd(word, end)
		return s.add(start, end, kindToken, s.text[start:end])
	case len(word) < shortestShaped:
	case isBootstrapToken(word) || hasTokenPrefix(word):
		if strings.HasPrefix(word, "K10") { // k3s: K10HASH::server:PASSWORD
			end = s.skipRun(end, wordByte, ':')
		}
		return s.add(start, end, kindToken, s.text[start:end])
	case has&(dash|underscore) != 0: // one may end a longer name: key-ghp_...
		for i := start + 1; i+shortestShaped <= end && i < start+longestName; i++ {
			if s.is(i-1, dash|underscore|dot) && hasTokenPrefix(s.text[i:end]) && s.text[i:i+3] != "sk-" {
				s.add(i, end, kindToken, s.text[i:end])
				break
			}
		}
	}
	return 0
}

// botTokenEnd returns the end of Telegram's 123456789:AA..., given the word before its colon, or 0. In a URL, "bot" is joined to it.
func (s *scanner) botTokenEnd(word string, end int) int {
	const shortestID, shortestKey = 5, 30
	key := s.precedes(end, ":", "%3a")
	id, inURL := strings.CutPrefix(word, "bot")
	if key == 0 || len(id) < shortestID || !consistsOf(id, digit) || !inURL && s.ahead(key, 2) != "AA" {
		return 0
	}
	if end = s.skip(key, alphanumeric|dash|underscore, longestName); end-key < shortestKey {
		return 0
	}
	return end
}

// skipRun is skip for a class and one byte more.
func (s *scanner) skipRun(i int, c class, extra byte) int {
	for s.is(i, c) || s.at(i) == extra {
		i++
	}
	return i
}

func hasTokenPrefix(word string) bool {
	for _, prefix := range tokenPrefixes[word[0]] {
		if rest, ok := strings.CutPrefix(word, prefix); ok && (!isName(rest) || strings.HasPrefix(prefix, "xox")) {
			return true
		}
	}
	return false
}

// isBootstrapToken knows kubeadm's abcdef.0123456789abcdef. The name of an event differs only in ending in a time in hex.
func isBootstrapToken(word string) bool {
	id, secret, _ := strings.Cut(word, ".")
	isEventName := consistsOf(secret, hexDigit) && secret[0] == '1'
	return len(id) == 6 && len(secret) == 16 && consistsOf(id, lower|digit) && consistsOf(secret, lower|digit) &&
		!isEventName && !isLetters(id+secret)
}

func (s *scanner) jwt(start, end int) (next int) {
	start += strings.Index(s.text[start:end], "eyJ")
	token := strings.TrimRight(s.text[start:end], ".")
	if len(token) < shortestShaped || !strings.Contains(token, ".") {
		return 0
	}
	return s.add(start, start+len(token), kindToken, token)
}

// passwordHash finds what crypt, htpasswd and their kin write: $2y$10$...
func (s *scanner) passwordHash(start int) (next int) {
	if s.precedes(start, "$1$", "$2a$", "$2b$", "$2y$", "$5$", "$6$", "$y$", "$apr1$", "$argon2", "$pbkdf2", "$scrypt$") == 0 {
		return 0
	}
	end := start
	for s.is(end, base64Byte|dot|dash) || s.at(end) == '$' || s.at(end) == ',' && s.at(end+2) == '=' {
		end++
	}
	if end-start < shortestShaped {
		return 0
	}
	return s.add(start, end, kindPassword, s.text[start:end])
}
