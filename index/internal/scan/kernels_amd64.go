package scan

import "golang.org/x/sys/cpu"

const vectorSize = 32

// Every processor with BMI2 has LZCNT too.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

func (p *probe) find(data []byte, places int) int {
	if hasAVX2 && places >= vectorSize {
		return findAVX2(p, &data[0], places)
	}
	return p.findPortable(data, places)
}

func idRun(data []byte) (start, end int) {
	if hasAVX2 {
		return idRunAVX2(&data[0], len(data))
	}
	return idRunPortable(data)
}

func odd(data []byte) int {
	even := 0
	if vectors := (len(data) - oddReach) / vectorSize; hasAVX2 && vectors > 0 {
		even = skipEvenAVX2(&data[0], vectors*vectorSize)
	}
	return even + oddPortable(data[even:])
}

//go:noescape
func findAVX2(p *probe, data *byte, places int) int

//go:noescape
func idRunAVX2(data *byte, length int) (start, end int)

// skipEvenAVX2 returns the start of the first vector that has an odd place, or else length.
//
//go:noescape
func skipEvenAVX2(data *byte, length int) int

// Prefetch starts to bring the first bytes of data into the cache. It cannot fault.
//
//go:noescape
func Prefetch(data []byte)
