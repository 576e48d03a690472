//go:build !amd64

package scan

func (p *probe) find(data []byte, places int) int { return p.findPortable(data, places) }

func findIDBlock(data []byte) int { return findIDBlockPortable(data) }
