package pods

import (
	"bytes"
	"slices"

	"braid/index/internal/scan"
)

const (
	dashedLength    = 36
	staticLength    = 32 // a static pod's UID is a hash, with no dashes
	containerLength = 64
)

func isSeparator(c byte) bool { return c == '-' || c == '_' }

// readRun reads the IDs in a run of hex digits, dashes and underscores. The words round an ID often
// lend it some: "pod<uid>" starts a byte early, and "<uid>-cabundle" goes on.
func (s *Scanner) readRun(text []byte, at, end int) {
	for end-at >= staticLength {
		if isSeparator(text[at]) {
			at++
			continue
		}
		group := at + scan.GroupLength(text[at:end])
		switch length := group - at; {
		case length >= 8 && isDashed(text[group-8:end]):
			s.readUID(text, group-8, group-8+dashedLength)
			group += dashedLength - 8
		case length == containerLength:
			s.readContainerID(text, at)
		case length == staticLength, length == staticLength+1 && scan.HasSuffix(text[:at+1], "pod"):
			s.readUID(text, group-staticLength, group)
		case length > staticLength && length < containerLength:
			s.uids = s.addToken(s.uids, text[at:at+staticLength], shapeOnly)
			s.uids = s.addToken(s.uids, text[group-staticLength:group], shapeOnly)
		}
		at = group
	}
}

func isDashed(run []byte) bool {
	return len(run) >= dashedLength && run[8] == run[13] && run[8] == run[18] && run[8] == run[23] &&
		!isSeparator(run[dashedLength-1])
}

func (s *Scanner) readUID(text []byte, start, end int) {
	uid := text[start:end]
	if len(uid) == dashedLength && uid[8] == '_' { // as in a cgroup's name
		s.text = append(s.text, uid...)
		uid = s.text[len(s.text)-dashedLength:]
		uid[8], uid[13], uid[18], uid[23] = '-', '-', '-', '-'
	}
	s.uids = s.addToken(s.uids, uid, s.uidConfidence(text[:start], text[end:]))
}

// uidConfidence judges a UID by the text round it, and takes the pod's name from there where it stands there.
func (s *Scanner) uidConfidence(before, after []byte) confidence {
	if len(before) == 0 {
		return shapeOnly
	}
	switch before[len(before)-1] {
	case '/':
		if scan.HasSuffix(before, "/pods/") {
			return inPath
		}
		return shapeOnly
	case 'd':
		if scan.HasSuffix(before, "-pod") || scan.HasSuffix(before, "/pod") {
			return inPath
		}
		return shapeOnly
	case '(', '_':
		return s.readJoinedName(before, after)
	}
	key := trimAssignment(before)
	switch {
	case len(key) == len(before), scan.At(key, len(key)-1)|0x20 != 'd': // every key below ends in ID or id
		return shapeOnly
	case scan.HasSuffix(key, "podUID"), scan.HasSuffix(key, "podID"), scan.HasSuffix(key, "POD_UID"), scan.HasSuffix(key, "pod.uid"):
		return keyed
	case scan.HasSuffix(key, "(UID"), scan.HasSuffix(key, "odUID"), scan.HasSuffix(key, "odUid"), scan.HasSuffix(key, "pod_uid"):
		return beside
	case scan.HasSuffix(key, `event={"ID`), scan.HasSuffix(key, `event=&{ID`), scan.HasSuffix(key, `event={ID`),
		scan.HasSuffix(key, `"event":{"ID`), scan.HasSuffix(key, `PodLifecycleEvent{ID`):
		return beside
	case scan.HasSuffix(key, " uid"):
		return ifNamed
	}
	return shapeOnly
}

// trimAssignment removes what stands between a key and its value, in any syntax and depth of quoting.
func trimAssignment(text []byte) []byte {
	for len(text) > 0 && isAssignmentByte[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

var isAssignmentByte = scan.Class(`\"=: `)

// readJoinedName reads name_namespace(uid), k8s_[container_]name_namespace_uid and pods/namespace_name_uid.
func (s *Scanner) readJoinedName(before, after []byte) confidence {
	second, rest := cutLastName(before[:len(before)-1])
	if len(second) == 0 || !scan.HasSuffix(rest, "_") {
		return shapeOnly
	}
	first, rest := cutLastName(rest[:len(rest)-1])
	_, beforeContainer := cutLastName(rest[:max(0, len(rest)-1)])
	switch {
	case len(first) == 0:
		return shapeOnly
	case scan.HasSuffix(before, "(") && scan.HasPrefix(after, ")"), scan.HasSuffix(rest, "k8s_"), scan.HasSuffix(beforeContainer, "k8s_"):
		s.setName(second, first, inPath)
	case scan.HasSuffix(rest, "/pods/"):
		s.setName(first, second, inPath)
	default:
		return shapeOnly
	}
	if len(s.names) == 1 && s.names[0].confidence == inPath {
		return beside
	}
	return inPath
}

func cutLastName(text []byte) (name, rest []byte) {
	start := len(text)
	for start > 0 && isNameByte[text[start-1]] {
		start--
	}
	return text[start:], text[:start]
}

// containerWords stand shortly before the IDs of containers and sandboxes, and not before other hashes.
var containerWords = [...][]byte{
	[]byte("ontainer"), []byte("://"), []byte("crio-"), []byte("andbox"), []byte("docker"),
	[]byte(`"ID"`), []byte("CONTAINER_ID"), []byte("starting with"),
}

func (s *Scanner) readContainerID(text []byte, start int) {
	const reach = 24
	before := text[max(0, start-reach):start]
	if scan.HasSuffix(before[:max(0, len(before)-1)], "sha256") {
		return
	}
	c := shapeOnly
	switch key := trimAssignment(before); {
	case scan.HasSuffix(key, "returns container id"): // containerd, after its sandbox's
		c = keyed
	case scan.HasSuffix(key, "containerID"), scan.HasSuffix(key, "Data"), // the commonest, without a search
		slices.ContainsFunc(containerWords[:], func(word []byte) bool { return bytes.Contains(before, word) }):
		c = beside
	}
	s.containers = s.addToken(s.containers, text[start:start+containerLength], c)
}
