package pods

import (
	"bytes"

	"braid/index/internal/scan"
)

var (
	podWord       = scan.NewFoldedLiteral("pod")
	containerName = scan.NewLiteral(` containerName="`)
	namespaceKey  = scan.NewLiteral("namespace")
	isNameByte    = scan.Class("abcdefghijklmnopqrstuvwxyz0123456789-.")
	endsValue     = scan.Class("\"\\ \t\r\n,;})(")
)

// These keep a huge record from costing more than linear time.
const (
	reach         = 1024 // how far from one part of a reference the others are looked for
	mostSpellings = 64   // after that many, only the pod= that ends a klog record is read
)

func near(text []byte) []byte { return text[:min(len(text), reach)] }

// findNames reads the spellings of a pod's name. Each has the word "pod" in it, so one search finds them all.
func (s *Scanner) findNames(text []byte) {
	s.podWords = s.podWords[:0]
	for at := 0; ; at += len("pod") {
		i := podWord.Index(text[at:])
		if i < 0 {
			break
		}
		at += i
		s.podWords = append(s.podWords, at)
	}
	s.readNames(text, s.podWords, 0)
}

// readNames reads round each "pod" in text. Their places count from start bytes before it.
func (s *Scanner) readNames(text []byte, podWords []int, start int) {
	keyEnd, spellings := 0, 0
	for _, word := range podWords {
		at := word - start + len("pod")
		if at >= len(text) || !mayFollowPod[text[at]] {
			continue
		}
		if text[at] == '=' || text[at] == 'U' {
			keyEnd = at
		}
		if spellings < mostSpellings || scan.HasPrefix(text[at:], `="`) && len(text)-at < reach {
			s.readAfterPod(text, at)
			spellings++
		}
	}
	if keyEnd > 0 { // the kubelet names the container after the pod
		if i := containerName.Index(text[keyEnd:]); i >= 0 {
			s.container = value(text[keyEnd+i+len(` containerName="`):])
		}
	}
}

var mayFollowPod = scan.Class(`=s"\S_U`)

func (s *Scanner) readAfterPod(text []byte, at int) {
	before, after := text[:at-len("pod")], text[at:]
	startsWord := len(before) == 0 || before[len(before)-1] == ' '
	switch after[0] {
	case '=':
		if startsWord {
			s.readPodKey(text, at+1)
		}
	case 's':
		if startsWord && scan.HasPrefix(after, "s=[") {
			s.readList(before, after[len("s=["):])
		} else if scan.HasSuffix(before, `"`) && scan.HasPrefix(after, `s":[`) {
			s.readList(before, after[len(`s":[`):])
		} else if scan.HasSuffix(before, `"objectRef":{"resource":"`) && scan.HasPrefix(after, `s"`) {
			s.readReference(upTo(after, '}'), `"namespace"`, `"name"`, "") // its uid may be a binding's
		}
	case '"', '\\':
		s.readQuotedPod(before, after)
	case 'S':
		if scan.HasPrefix(after, "SandboxMetadata{") {
			s.readReference(upTo(after, '}'), "Namespace:", "{Name:", "Uid:")
		} else if scan.HasPrefix(after, "Sandbox for name:") { // containerd 2.2 and later
			s.readReference(near(after), " namespace:", " name:", " uid:")
		}
	case '_':
		if scan.HasSuffix(before, "K8S_") && scan.HasPrefix(after, "_NAMESPACE=") {
			s.readReference(near(text[at-len("POD"):]), "POD_NAMESPACE=", "POD_NAME=", "")
		}
	}
}

// readPodKey reads pod="namespace/name", and pod=name with a namespace= elsewhere in the record.
func (s *Scanner) readPodKey(text []byte, at int) {
	c := keyed
	if scan.HasPrefix(text[at:], `"`) {
		at++
		if name := upTo(text[at:], '"'); len(name) <= longestValue && bytes.IndexByte(name, '/') > 0 && !scan.HasSuffix(name, "/") {
			s.names = s.names[:0]
			s.addFullName(name, keyed)
			return
		}
	} else if c = beside; isInsideQuotes(text[max(0, at-reach*16):at]) {
		return
	}
	word := value(text[at:])
	if namespace, name, ok := bytes.Cut(word, []byte("/")); ok {
		s.setName(namespace, name, c)
	} else if bytes.IndexByte(word, '_') < 0 { // name_namespace(uid) is read with its UID
		s.setName(namespaceIn(text[max(0, at-reach):min(len(text), at+reach)]), word, beside)
	}
}

func isInsideQuotes(before []byte) bool {
	quotes := bytes.Count(before, []byte(`"`))
	if bytes.IndexByte(before, '\\') >= 0 {
		quotes -= bytes.Count(before, []byte(`\"`))
	}
	return quotes%2 == 1
}

// namespaceIn returns the value of a namespace key, in logfmt or JSON.
func namespaceIn(text []byte) []byte {
	for {
		i := namespaceKey.Index(text)
		if i < 0 {
			return nil
		}
		before := text[:i]
		text = text[i+len("namespace"):]
		if scan.HasSuffix(before, " ") && scan.HasPrefix(text, "=") || scan.HasSuffix(before, `"`) && scan.HasPrefix(text, `":`) {
			return assigned(text)
		}
	}
}

// readQuotedPod reads JSON's "pod" key, and references whose kind is "Pod".
func (s *Scanner) readQuotedPod(before, after []byte) {
	switch key := trimAssignment(before); {
	case scan.HasSuffix(key, "{Kind"):
		s.readReference(upTo(after, '}'), " Namespace:", " Name:", " UID:")
	case scan.HasSuffix(before, ` kind="`):
		if object := bytes.LastIndex(before[max(0, len(before)-reach):], []byte(` object="`)); object >= 0 {
			namespace, name, _ := bytes.Cut(value(before[max(0, len(before)-reach)+object+len(` object="`):]), []byte("/"))
			s.setName(namespace, name, keyed)
		}
	case !scan.HasSuffix(before, `"`) || scan.HasSuffix(before, `\"`) || !scan.HasPrefix(after, `":`):
	case scan.HasPrefix(bytes.TrimLeft(after[len(`":`):], " "), "{"):
		s.readReference(upTo(after, '}'), `"namespace"`, `"name"`, "")
	case scan.HasPrefix(bytes.TrimLeft(after[len(`":`):], " "), `"`):
		if namespace, name, ok := bytes.Cut(assigned(after), []byte("/")); ok {
			s.setName(namespace, name, keyed)
		} else if own := namespaceIn(near(after)); own != nil {
			s.setName(own, namespace, beside)
		} else {
			s.setName(namespaceIn(before[max(0, len(before)-reach):]), namespace, beside)
		}
	}
}

// readReference reads a pod's parts from a struct or object in which each follows its key.
func (s *Scanner) readReference(text []byte, namespaceKey, nameKey, uidKey string) {
	part := func(key string) []byte {
		_, rest, _ := bytes.Cut(text, []byte(key))
		return assigned(rest)
	}
	s.setName(part(namespaceKey), part(nameKey), keyed)
	if uidKey != "" {
		if uid := part(uidKey); len(uid) >= staticLength {
			s.uids = s.addToken(s.uids, uid, keyed)
		}
	}
}

// readList reads the pods of a kubelet's SyncLoop line, in any of the ways that klog has written a list.
func (s *Scanner) readList(before, list []byte) {
	list, _, _ = bytes.Cut(list[:min(len(list), reach*64)], []byte("]"))
	s.names = s.names[:0]
	if scan.HasPrefix(list, "{") {
		for object := range bytes.SplitSeq(list, []byte("},")) {
			_, namespace, _ := bytes.Cut(object, []byte(`"namespace"`))
			if _, name, ok := bytes.Cut(object, []byte(`"name"`)); ok {
				s.addName(assigned(namespace), assigned(name), keyed)
			}
		}
	} else {
		for item := range bytes.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' || r == '"' || r == '\\' }) {
			if namespace, name, ok := bytes.Cut(item, []byte("/")); ok {
				s.addName(namespace, name, keyed)
			}
		}
	}
	_, source, isAdd := bytes.Cut(before[max(0, len(before)-reach):], []byte(`"SyncLoop ADD"`))
	s.add, s.addFromFile = isAdd, bytes.Contains(source, []byte(`"file"`))
}

// runtimeKeys come before namespace/pod/container in CRI-O's messages.
var runtimeKeys = [...]*scan.Literal{scan.NewLiteral(": "), scan.NewLiteral("n=")}

// ScanRuntime comes before Scan for CRI-O's records, which name a pod with no key at all.
func (s *Scanner) ScanRuntime(text []byte) {
	for _, key := range runtimeKeys {
		for rest := near(text); len(s.names) == 0; {
			i := key.Index(rest)
			if i < 0 {
				break
			}
			rest = rest[i+2:]
			s.readTriple(value(rest))
		}
	}
}

func (s *Scanner) readTriple(word []byte) {
	namespace, rest, _ := bytes.Cut(word, []byte("/"))
	name, container, _ := bytes.Cut(rest, []byte("/"))
	isSandbox := string(container) == "POD"
	// A registry's host has a dot or a port, which a namespace cannot, and that tells an image from a container.
	if isName(namespace) && isName(name) && (isSandbox || isName(container)) && bytes.IndexByte(namespace, '.') < 0 {
		if s.setName(namespace, name, keyed); !isSandbox {
			s.container = container
		}
	}
}

func isName(word []byte) bool {
	name, rest := cutLastName(word)
	return len(name) > 0 && len(rest) == 0
}

// longestValue is a namespace, a slash and a name at their longest.
const longestValue = 63 + 1 + 253

// value returns the word that text starts with.
func value(text []byte) []byte {
	for i, c := range text {
		if endsValue[c] {
			return text[:i]
		}
		if i == longestValue {
			return nil
		}
	}
	return text
}

// assigned returns the value of a key that ends where text starts.
func assigned(text []byte) []byte {
	for quotes := 0; len(text) > 0 && isAssignmentByte[text[0]]; text = text[1:] {
		if text[0] == ':' {
			quotes = 0
		} else if text[0] == '"' {
			if quotes++; quotes == 2 {
				return nil // ""
			}
		}
	}
	return value(text)
}

func upTo(text []byte, end byte) []byte {
	text = near(text)
	if i := bytes.IndexByte(text, end); i >= 0 {
		return text[:i]
	}
	return text
}
