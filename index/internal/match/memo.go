package match

// Memo keeps what has been worked out for the shapes of the latest records. The zero value is empty.
type Memo[K comparable, V any] struct{ known map[memoKey[K]]V }

type memoKey[K comparable] struct {
	key   K
	shape uint64
}

// mostRemembered bounds a memo at a few megabytes.
const mostRemembered = 1 << 15

// Get returns what Put was given for a record of the shape of the cursor's.
func (m *Memo[K, V]) Get(at *Cursor, key K) (value V, found bool) {
	if shape, repeated := at.shapes.Model(at.id); repeated {
		value, found = m.known[memoKey[K]{key, uint64(shape)}]
	}
	return value, found
}

// Put keeps a value, which must be the same for every record of the shape of the cursor's.
func (m *Memo[K, V]) Put(at *Cursor, key K, value V) {
	shape, repeated := at.shapes.Model(at.id)
	if !repeated {
		return
	}
	if m.known == nil {
		m.known = map[memoKey[K]]V{}
	} else if len(m.known) == mostRemembered {
		clear(m.known)
	}
	m.known[memoKey[K]{key, uint64(shape)}] = value
}
