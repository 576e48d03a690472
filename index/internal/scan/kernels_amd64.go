package scan

import "golang.org/x/sys/cpu"

const vectorSize = 32

var hasAVX2 = cpu.X86.HasAVX2

func (p *probe) find(data []byte, places int) int {
	if hasAVX2 && places >= vectorSize {
		return findAVX2(p, &data[0], places)
	}
	return p.findPortable(data, places)
}

func findIDBlock(data []byte) int {
	if hasAVX2 && len(data) >= vectorSize {
		return findIDBlockAVX2(&data[0], len(data))
	}
	return findIDBlockPortable(data)
}

//go:noescape
func findAVX2(p *probe, data *byte, places int) int

//go:noescape
func findIDBlockAVX2(data *byte, length int) int
