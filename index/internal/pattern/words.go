package pattern

import (
	"bytes"
	"strings"
)

// class is a set of the kinds of byte that a word holds.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	dash
	slash
	joiner // the other punctuation that stands inside names, numbers and addresses

	inWord = lower | upper | digit | dash | slash | joiner
)

var classes = func() (table [256]class) {
	for kind, members := range map[class]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		dash: "-", slash: "/@", joiner: "._:+%~^",
	} {
		for _, c := range members {
			table[c] = kind
		}
	}
	return table
}()

// isVariable judges a word by its shape, by the template so far and by the text that follows.
func isVariable(word string, has class, before []byte, after string) bool {
	switch {
	case has&slash != 0:
		return has&(lower|upper|digit) != 0 && !isTerm(word)
	case has&digit != 0:
		return has&dash != 0 && word[0] != '-' || !isSpeltWithDigits(strings.TrimLeft(word, "-")) || has&upper == 0 && isHostName(word)
	case has&joiner != 0 && strings.HasPrefix(after, "(") && isPodKey(word, after):
		return true
	case len(before) > 0 && before[len(before)-1] == '=':
		_, key := cutLastWord(before[:len(before)-1])
		return !isConstantName(word) || isNamingKey(key)
	case endsInMask(before) && continuesNumber(word), isNamed(word, before, after), has&(joiner|upper) == joiner && isHostName(word):
		return true
	case has&dash != 0:
		return isDashedName(word, has, before)
	case has&upper != 0:
		return isDate(word, after)
	}
	return followsNamingPhrase(before) || len(word) >= len("deadbeef") && strings.Trim(word, "abcdef") == ""
}

// isPodKey knows the name and namespace in the kubelet's name_namespace(uid).
func isPodKey(word, after string) bool {
	const shortestUID = 32
	return strings.Count(word, "_") == 1 && len(after) > shortestUID && strings.Trim(after[1:1+shortestUID], "0123456789abcdef-") == ""
}

// isTerm knows the words that only look like names.
func isTerm(word string) bool {
	switch word {
	case "i/o", "I/O", "n/a", "N/A", "and/or", "net/http", "fork/exec", "input/output", "read/write",
		"x509", "k8s", "http2", "oauth2", "sha256", "base64", "utf8", "e2e", "s3", "S3", "ec2", "EC2",
		"ipv4", "ipv6", "IPv4", "IPv6", "tcp4", "tcp6", "ext4", "int32", "int64", "ip6tables",
		"true", "false", "nil", "null", "system:anonymous":
		return true
	}
	return false
}

// isSpeltWithDigits tells v1.Secret, x509 and StatsV2 from numbers, addresses and IDs.
func isSpeltWithDigits(word string) bool {
	if word == "" || classes[word[0]]&digit != 0 {
		return false
	}
	for part := range strings.SplitSeq(word, ".") {
		if strings.ContainsAny(part, "0123456789") && !isTerm(part) && !isAPIVersion(part) && !isVersionedIdentifier(part) {
			return false
		}
	}
	return true
}

func isAPIVersion(part string) bool {
	if len(part) < len("v1") || len(part) > len("v1alpha12") || part[0] != 'v' || classes[part[1]] != digit {
		return false
	}
	stage := strings.TrimRight(part[2:], "0123456789")
	return len(part) == len("v1") || stage == "alpha" || stage == "beta"
}

func isVersionedIdentifier(part string) bool {
	stem, ok := strings.CutSuffix(part[:len(part)-1], "V")
	return ok && isConstantName(stem)
}

// isConstantName reports whether a value is one of a program's constants, such as StartContainer.
// The names of Kubernetes objects have no capitals.
func isConstantName(name string) bool {
	if name == "" || classes[name[0]] != upper {
		return isTerm(name)
	}
	for i := range len(name) {
		if classes[name[i]]&(lower|upper) == 0 {
			return false
		}
	}
	return true
}

// isDashedName tells my-web-app from back-off and --node-ip.
func isDashedName(word string, has class, before []byte) bool {
	if word[0] == '-' || has&upper != 0 {
		return false
	}
	_, suffix, _ := strings.Cut(word, "-")
	generated := len(suffix) == len("x7k2p") && !strings.ContainsAny(suffix, "aeiouy")
	return generated || strings.ContainsAny(suffix, "-_.") || followsKind(before) || followsNamingPhrase(before)
}

// followsKind reports whether the last word names a kind of object.
func followsKind(before []byte) bool {
	before = bytes.TrimRight(before, ": ")
	switch string(before[bytes.LastIndexByte(before, ' ')+1:]) {
	case "pod", "Pod", "volume", "Volume", "container", "Container", "node", "Node", "namespace", "Namespace",
		"secret", "configmap", "configMap", "service", "deployment", "lease", "claim", "operator", "host":
		return true
	}
	return false
}

// followsNamingPhrase knows the places where Kubernetes writes a bare name, which may be any word.
func followsNamingPhrase(before []byte) bool {
	if len(before) < len("in namespace ") {
		return false
	}
	ends := func(phrase string) bool { return bytes.HasSuffix(before, []byte(phrase)) }
	switch string(before[len(before)-len("ner "):]) {
	case "ner ":
		return ends("Created container ") || ends("Started container ") || ends("Stopping container ") || ends("restarting failed container ")
	case "er: ":
		return ends("Created container: ")
	case "ume ":
		return ends("projected volume ")
	case "ace ":
		return ends("in namespace ")
	}
	return false
}
