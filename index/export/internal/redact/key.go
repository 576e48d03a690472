package redact

import (
	"slices"
	"strings"
)

// secrecy is how surely a key names a secret. The less sure, the more its value must look like one.
type secrecy uint8

const (
	notSecret secrecy = iota
	anyKey            // key, cacheKey: only a long random value is a secret
	related           // tokenReview, secrets, SSH_KEY: any value that is no word, name, number or path
	token             // api_key, client_secret: any value but a path or a word of an error message
	password          // db_password: any value
)

// The words of a key are compared in lower case. An ending may be run together with what is before it: PGPASSWORD.
var (
	passwordEndings = strings.Fields("password passwd passphrase passcode requirepass masterauth storepass keypass bindpw rootpw")
	passwordWords   = set("pass pwd pw")
	tokenEndings    = strings.Fields(`token secret credential credentials authorization cookie dockerconfigjson dockercfg sessionid
		apikey accesskey secretkey privatekey accountkey encryptionkey masterkey signingkey licensekey certificatekey sessionkey
		clientkey authkey appkey sharedkey subscriptionkey unsealkey recoverykey`)
	tokenWords   = set("auth creds jwt psk sig otp pat passwords")
	relatedWords = set("tokens secrets cookies signature salt sas")
	// lookupWords make a key one by which something is found.
	lookupWords = set("public cache label sort partition primary foreign map queue work lock routing topology taint idempotency object")
	// formWords follow a secret's name without changing what it names: client-key-data, SECRET_KEY_BASE.
	formWords = set("data value string str text plain plaintext raw base b hash hex enc encoded encrypted confirmation new old")
	// referenceWords make a key the name, place or setting of a secret: secretName, token_ttl.
	referenceWords = set(`name names namespace ref file files filename path dir url uri endpoint type mode id uid version ttl
		time timeout period seconds userid username expiry expiration expires count length size policy controller audience issuer`)
)

// secrecyOf judges a key, and remembers the answer, since a log has few keys.
func (s *scanner) secrecyOf(key string) secrecy {
	const mostKeys = 1 << 12
	if len(key) > longestName {
		key = key[len(key)-longestName:]
	}
	level, ok := s.keys[key]
	if !ok {
		if s.keys == nil || len(s.keys) == mostKeys {
			s.keys = map[string]secrecy{}
		}
		level = judgeKey(key)
		s.keys[strings.Clone(key)] = level
	}
	return level
}

// judgeKey goes by a key's last word, which in English says what the thing is.
//
//	adminPassword2 → password     client-key-data → token     PASSWORD_PROD → related     secretName → notSecret
func judgeKey(key string) secrecy {
	words := keyWords(strings.TrimPrefix(key, "-D")) // Java's flag for a property
	for len(words) > 1 && formWords[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || referenceWords[words[len(words)-1]] && !strings.HasSuffix(strings.Join(words, ""), "sessionid") {
		return notSecret
	}
	if level := judgeEnding(words); level > anyKey {
		return level
	}
	for n := len(words) - 1; n > 0; n-- {
		if judgeEnding(words[:n]) >= token {
			return related
		}
	}
	return judgeEnding(words)
}

func judgeEnding(words []string) secrecy {
	last, joined := words[len(words)-1], strings.Join(words, "")
	endsKey := func(ending string) bool { return strings.HasSuffix(joined, ending) }
	switch {
	case slices.ContainsFunc(passwordEndings, endsKey) || passwordWords[last] && len(words) > 1:
		return password
	case slices.ContainsFunc(tokenEndings, endsKey) || tokenWords[last] || passwordWords[last]: // alone, PWD is also a folder
		return token
	case relatedWords[last] || last == "key" && len(words) > 1 && !lookupWords[words[len(words)-2]]:
		return related
	case last == "key":
		return anyKey
	}
	return notSecret
}

// keyWords splits at punctuation, digits and changes of case: "X-APIKey2" gives x, api, key.
func keyWords(key string) (words []string) {
	s := scanner{text: key}
	for i := 0; i < len(key); {
		if !s.is(i, letter) {
			i++
			continue
		}
		end := s.skip(i, upper, len(key))
		if end-i > 1 && s.is(end, lower) {
			end--
		} else {
			end = s.skip(end, lower, len(key))
		}
		words, i = append(words, strings.ToLower(key[i:end])), end
	}
	return words
}

// hides says whether a value under such a key is a secret. inProse is for a bare value after "key: " or "key ",
// which is also how an error message goes on.
func (level secrecy) hides(value string, inProse bool) bool {
	switch {
	case isPlaceholder(value):
		return false
	case level == password:
		return !inProse || !proseWords[strings.ToLower(strings.TrimRight(value, ":"))]
	case isPath(value) || isChecksum(value) || strings.HasPrefix(value, "0x") && len(value) <= len("0x0123456789abcdef"):
		return false
	case level == token && inProse:
		return len(value) >= shortestSecret && !isWords(strings.TrimRight(value, ":"))
	case level == token:
		return len(value) >= shortestSecret && !settingWords[strings.ToLower(value)]
	case level == related && (len(value) < 16 || !isOpaque(value)):
		return len(value) >= 8 && !isName(strings.Trim(value, `'"`)) && !strings.ContainsAny(value, " ,:") && strings.ContainsAny(value, digits)
	}
	return len(value) >= 16 && isOpaque(value)
}

func (level secrecy) kind() kind {
	if level == password {
		return kindPassword
	}
	return kindToken
}
