package format

import "bytes"

// Dialect is what holds for all the lines of a source.
type Dialect struct {
	NodePrefixed bool // each line starts with a node's name and a space
	NewestFirst  bool // as journalctl -r writes
}

// DialectOf looks at the start of a source. Its layout may already say that its lines have a node's prefix.
func DialectOf(data []byte, nodePrefixed bool) Dialect {
	if nodePrefixed || hasNodePrefixes(data) {
		return Dialect{NodePrefixed: true}
	}
	return Dialect{NewestFirst: isNewestFirst(data)}
}

// hasNodePrefixes reports whether the first lines all start with a host's name, and most are stamped only behind it.
func hasNodePrefixes(data []byte) bool {
	const sampled = 20
	var l line
	lines, stamped := 0, 0
	for text := range bytes.Lines(bytes.TrimPrefix(data[:min(len(data), longLine)], byteOrderMark)) {
		if text = bytes.TrimSpace(text); len(text) == 0 {
			continue
		}
		node, rest := cutNodePrefix(text, Dialect{NodePrefixed: true})
		if l.read(text, Dialect{}, true); !looksLikeHost(node) || l.kind != noWrapper || l.form != undeclared {
			return false
		}
		if l.read(rest, Dialect{}, true); l.stamp().Kind != NoStamp {
			stamped++
		}
		if lines++; lines == sampled {
			break
		}
	}
	return stamped >= 2 && 2*stamped >= lines
}

// cutNodePrefix removes the name that `oc adm node-logs --path` puts before each line.
func cutNodePrefix(text []byte, dialect Dialect) (node, rest []byte) {
	if !dialect.NodePrefixed {
		return nil, text
	}
	n := hostLength(text)
	if n == 0 || n < len(text) && text[n] != ' ' {
		return nil, text
	}
	return text[:n], text[min(n+1, len(text)):]
}
