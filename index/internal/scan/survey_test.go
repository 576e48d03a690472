package scan

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"regexp"
	"testing"
)

type surveyed struct {
	newlines []int
	Landmarks
}

func surveyByRegexp(data []byte, from, limit int) (want surveyed) {
	for _, at := range regexp.MustCompile(`\n`).FindAllIndex(data[from:limit], -1) {
		want.newlines = append(want.newlines, from+at[0])
	}
	for _, at := range regexp.MustCompile(`(?i)pod`).FindAllIndex(data[from:min(len(data), limit+2)], -1) {
		want.PodWords = append(want.PodWords, from+at[0])
	}
	for _, at := range regexp.MustCompile(`[0-9a-f_-]{32,}`).FindAllIndex(data[from:limit], -1) {
		want.IDRuns = append(want.IDRuns, Span{from + at[0], from + at[1]})
	}
	return want
}

func TestTheSurveyAndItsPortableTwinAgreeWithRegexps(t *testing.T) {
	words := []string{"\n", "\n\n\n", "pod", "POD=", "po", " ", "x", "\xc3\xa9", "0123456789abcdef", "deadbeef-_", "[1]", "m"}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		var data []byte
		for size := r.IntN(3 * surveyBlock); len(data) < size; {
			data = append(data, bytes.Repeat([]byte(words[r.IntN(len(words))]), 1+r.IntN(1+r.IntN(int(1+seed*seed%1200))))...)
			if r.IntN(500) == 0 {
				data = append(data, []string{"\x00", "\x1b", "[0m", "[39m"}[r.IntN(4)]...)
			}
		}
		from := r.IntN(1 + len(data)/4)
		limit := len(data) - r.IntN(2)*r.IntN(1+len(data)/4)
		want := surveyByRegexp(data, from, limit)

		var s, twin Survey
		var got surveyed
		s.Start(data, from)
		twin.Start(data, from)
		for s.End < limit {
			start := s.End
			s.Advance(limit)
			got.newlines = append(got.newlines, s.Newlines...)
			twin.End = s.End
			twin.searchApart(start, s.End)
			if odd := oddPortable(data[start:]) < s.End-start; odd != (s.OddEnd > start) || s.OddEnd != twin.OddEnd {
				t.Fatalf("seed %d: the block at %d is odd: %v, but OddEnd is %d, and %d in the twin", seed, start, odd, s.OddEnd, twin.OddEnd)
			}
		}
		twin.endRun(limit)
		got.PodWords, got.IDRuns = append(got.PodWords, s.PodWords...), append(got.IDRuns, s.IDRuns...)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(surveyed{twin.Newlines, twin.Landmarks}, want) {
			t.Fatalf("seed %d:\n got %v\ntwin %v %v\nwant %v", seed, got, twin.Newlines, twin.Landmarks, want)
		}
	}
}

func BenchmarkSurvey(b *testing.B) {
	line := `I0514 10:00:00.000000 7 kubelet.go:1] "Killing container" pod="shop/cart" podUID="0a1b2c3d-0000-4000-8000-000000000001" grace=30` + "\n"
	data := bytes.Repeat([]byte(line), 1<<12)
	b.SetBytes(int64(len(data)))
	var s Survey
	for b.Loop() {
		for s.Start(data, 0); s.End < len(data); {
			s.Advance(len(data))
		}
	}
}
