package scan

import "slices"

// surveyStep is how many bytes the vector pass takes at once.
const surveyStep = 2 * vectorSize

// searchTogether surveys as much of the block as whole steps cover, and returns where it stopped.
func (s *Survey) searchTogether(from, to int) int {
	steps := (min(to, len(s.data)-oddReach) - from) / surveyStep
	if !hasAVX2 || steps <= 0 {
		return from
	}
	s.makeRoom()
	stop := from + steps*surveyStep
	odd := surveyAVX2(s, from, stop)
	if odd {
		s.OddEnd = s.End
	}
	return stop
}

// surveyAVX2 appends to the lists of s, which must have room.
//
//go:noescape
func surveyAVX2(s *Survey, from, to int) (odd bool)

// makeRoom lets the vector pass write as many places as a block can have, and one more.
func (s *Survey) makeRoom() {
	s.Newlines = slices.Grow(s.Newlines, surveyBlock+1)
	s.PodWords = slices.Grow(s.PodWords, surveyBlock/len("pod")+2)
	s.IDRuns = slices.Grow(s.IDRuns, surveyBlock/minIDRun+2)
}
