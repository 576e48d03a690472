package pods

import (
	"slices"

	"braid/index/internal/scan"
)

// confidence is how surely the spelling of a UID says that the record is about that pod.
type confidence uint8

const (
	shapeOnly confidence = iota // volumes and requests have UIDs too
	ifNamed                     // uid=, where the record also names a pod
	inPath                      // a pod's, but the record may be about another
	beside                      // "(UID: ...)" after a name, or a lifecycle event's ID
	keyed                       // podUID=
)

// token is a key as a record holds it.
type token struct {
	hash       uint64
	text       []byte
	confidence confidence
}

// maxTokens bounds the tokens that are compared with each other. A record that has more is a listing.
const maxTokens = 16

// Scanner finds the keys of records, one record at a time. Each goroutine needs its own.
type Scanner struct {
	notes  Notes
	keys   *Keys
	recent [1 << 12]hashedKey
	linked [1 << 10]uint64 // links already in notes, as far as they fit

	uids, containers, names []token
	text                    []byte // of the tokens that a record does not spell in one piece
	container               []byte
	add, addFromFile        bool
	podWords                []int

	landmarks               *scan.Landmarks
	wordsPassed, runsPassed int
}

// NewScanner returns a scanner that numbers keys in keys.
func NewScanner(keys *Keys) *Scanner { return &Scanner{keys: keys} }

// TakeNotes returns the notes of a piece, and starts on the next.
func (s *Scanner) TakeNotes() Notes {
	notes := Notes{slices.Clone(s.notes.Links), slices.Clone(s.notes.Mentions), slices.Clone(s.notes.Adds)}
	s.notes = Notes{s.notes.Links[:0], s.notes.Mentions[:0], s.notes.Adds[:0]}
	clear(s.linked[:])
	return notes
}

// Scan looks through text of the current record, which must not change until Finish.
func (s *Scanner) Scan(text []byte) {
	s.findNames(text)
	s.ScanIDs(text)
}

// Follow gives ScanSurveyed the landmarks of a source, which may still grow.
func (s *Scanner) Follow(landmarks *scan.Landmarks) {
	s.landmarks, s.wordsPassed, s.runsPassed = landmarks, 0, 0
}

// HasLandmarkBefore reports whether ScanSurveyed could find anything in text that ends at end.
func (s *Scanner) HasLandmarkBefore(end int) bool {
	words, runs := s.landmarks.PodWords, s.landmarks.IDRuns
	return s.wordsPassed < len(words) && words[s.wordsPassed] < end || s.runsPassed < len(runs) && runs[s.runsPassed].Start < end
}

// ScanSurveyed is Scan, with no search, for text that stands at start in that source. Calls must be in order of start.
func (s *Scanner) ScanSurveyed(text []byte, start int) {
	end := start + len(text)
	words, first := s.landmarks.PodWords, s.wordsPassed
	for first < len(words) && words[first] < start {
		first++
	}
	last := first
	for last < len(words) && words[last] < end {
		last++
	}
	if last > first {
		s.readNames(text, words[first:last], start)
	}
	runs, next := s.landmarks.IDRuns, s.runsPassed
	for ; next < len(runs) && runs[next].Start < end; next++ {
		s.readRun(text, max(runs[next].Start-start, 0), min(runs[next].End, end)-start)
	}
	s.wordsPassed, s.runsPassed = last, next
}

// ScanIDs looks only for UIDs and container IDs.
func (s *Scanner) ScanIDs(text []byte) {
	for from := 0; ; {
		start, end := scan.IDRun(text[from:])
		if start < 0 {
			return
		}
		s.readRun(text, from+start, from+end)
		from += end
	}
}

// AboutOnly says which pod the current record is about, if any. The IDs in its text are only mentions.
func (s *Scanner) AboutOnly(namespace, name, uid string, text []byte) {
	s.ScanIDs(text)
	for _, list := range [...][]token{s.uids, s.containers} {
		for i := range list {
			list[i].confidence = shapeOnly
		}
	}
	s.names = s.names[:0]
	s.setName([]byte(namespace), []byte(name), keyed)
	if uid != "" {
		s.uids = s.addToken(s.uids, []byte(uid), keyed)
	}
}

// addToken adds a key to a list, or raises its confidence where it is there already.
func (s *Scanner) addToken(list []token, text []byte, c confidence) []token {
	hash := hashOf(text)
	for i := max(0, len(list)-maxTokens); i < len(list); i++ {
		if list[i].hash == hash {
			list[i].confidence = max(list[i].confidence, c)
			return list
		}
	}
	return appendToken(list, hash, text, c)
}

func appendToken(list []token, hash uint64, text []byte, c confidence) []token {
	list = append(list, token{})
	t := &list[len(list)-1] // in place: copying a token that was just written stalls the processor
	t.hash, t.text, t.confidence = hash, text, c
	return list
}

// setName adds a name. One that is surer than those before it, or as sure and later, replaces them:
// klog puts a record's own pod= after an err= that may hold another.
func (s *Scanner) setName(namespace, name []byte, c confidence) {
	if len(name) == 0 || len(s.names) > 0 && s.names[0].confidence > c {
		return
	}
	s.names = s.names[:0]
	s.addName(namespace, name, c)
}

func (s *Scanner) addName(namespace, name []byte, c confidence) {
	start := len(s.text)
	s.text = append(append(append(s.text, namespace...), '/'), name...)
	s.addFullName(s.text[start:], c)
}

func (s *Scanner) addFullName(name []byte, c confidence) {
	s.names = appendToken(s.names, hashOf(name), name, c)
}

func (s *Scanner) key(kind keyKind, t *token) Key {
	slot := &s.recent[t.hash%uint64(len(s.recent))]
	if slot.hash != t.hash || slot.key == 0 {
		slot.hash, slot.key = t.hash, s.keys.intern(kind, t.hash, t.text)
	}
	return slot.key
}

// Finish ends the current record. It returns the key that the record is about (a UID outranks a
// container ID, which outranks a name), and the container that it names, which holds until the next Scan.
func (s *Scanner) Finish(record uint32) (subject Key, container []byte) {
	if len(s.names)+len(s.uids)+len(s.containers) == 0 {
		s.container, s.add = nil, false
		return 0, nil
	}
	return s.finish(record)
}

func (s *Scanner) finish(record uint32) (subject Key, container []byte) {
	var name Key
	for i := range s.names {
		t := &s.names[i]
		key := s.key(nameKey, t)
		if i == 0 {
			name = key
		} else {
			s.mention(record, t)
		}
		if s.add {
			s.notes.Adds = append(s.notes.Adds, Add{record, key, s.addFromFile})
		}
	}
	if len(s.names) > 1 {
		subject = name
		name = 0 // a list of names explains no ID
	}
	uid, sure := s.finishUIDs(record, name)
	owner := name
	if sure {
		owner = uid
	}
	containerID := s.finishContainers(record, owner, uid != 0)
	for _, key := range [...]Key{name, containerID, uid} {
		if key != 0 {
			subject = key
		}
	}
	container = s.container
	s.uids, s.containers, s.names, s.text = s.uids[:0], s.containers[:0], s.names[:0], s.text[:0]
	s.container, s.add = nil, false
	return subject, container
}

// finishUIDs returns the UID that the record is about, and whether the record's other keys are that pod's.
func (s *Scanner) finishUIDs(record uint32, name Key) (uid Key, sure bool) {
	best, rivals := -1, false
	for i := range s.uids {
		t := &s.uids[i]
		if t.confidence == ifNamed {
			if t.confidence = shapeOnly; name != 0 {
				t.confidence = beside
			}
		}
		switch {
		case t.confidence == shapeOnly:
		case best < 0 || t.confidence > s.uids[best].confidence:
			best, rivals = i, false
		case t.confidence == s.uids[best].confidence:
			rivals = true
		}
	}
	for i := range s.uids {
		t := &s.uids[i]
		if i == best {
			continue
		}
		if t.confidence != shapeOnly {
			s.key(uidKey, t) // the key's being there is what says that it is a pod
		}
		s.mention(record, t)
	}
	if best < 0 {
		return 0, false
	}
	uid = s.key(uidKey, &s.uids[best])
	if name != 0 && !rivals && s.uids[best].confidence > inPath {
		s.link(record, uid, name)
	}
	return uid, !rivals
}

// finishContainers ties the record's container IDs to their owner, or else to each other, and returns the first.
func (s *Scanner) finishContainers(record uint32, owner Key, hasUID bool) (first Key) {
	for i := range s.containers {
		t := &s.containers[i]
		if t.confidence == shapeOnly || len(s.containers) > maxTokens {
			s.mention(record, t)
			continue
		}
		key := s.key(containerKey, t)
		switch {
		case owner != 0:
			s.link(record, key, owner)
		case first != 0 && t.confidence == keyed:
			s.link(record, key, first)
		case first != 0 || hasUID:
			s.mention(record, t)
		}
		if first == 0 {
			first = key
		}
	}
	return first
}

func (s *Scanner) mention(record uint32, t *token) {
	s.notes.Mentions = append(s.notes.Mentions, Mention{record, uint32(t.hash >> 32), uint32(t.hash)})
}

func (s *Scanner) link(record uint32, from, to Key) {
	pair := uint64(from)<<32 | uint64(to)
	if slot := &s.linked[(from*31+to)%Key(len(s.linked))]; *slot != pair {
		*slot = pair
		s.notes.Links = append(s.notes.Links, Link{record, from, to})
	}
}
