//go:build !amd64

package scan

func (p *probe) find(data []byte, places int) int { return p.findPortable(data, places) }

func idRun(data []byte) (start, end int) { return idRunPortable(data) }

func odd(data []byte) int { return oddPortable(data) }

// Prefetch does nothing here.
func Prefetch([]byte) {}

func (s *Survey) searchTogether(from, _ int) int { return from }

func blankNumbersTogether(_, text []byte) int { return len(text) }
