package cause

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/complaint"
	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/model"
)

const (
	// A program that fails can print pages of usage or a stack afterwards, but few more records of its own.
	longestTail   = 300
	nearTheEnd    = 12
	longestSearch = 20000
	// exitSlack allows for an exit that is dated in whole seconds.
	exitSlack = 2 * time.Second
)

// Run is one run of a container, from its start to its exit. Whatever is not known is zero.
type Run struct {
	Pod           int // index into Index.Pods
	Container     string
	Started, Exit time.Time
	Latest        bool // no later run has ended, so a log without times is this one's
}

// Words are the end of a run's log.
type Words struct {
	Collected bool // some of the run's log is in the bundle
	complaint.Passage
	IsError bool // otherwise Text is only the last thing that it said
	After   int  // how many records of its own followed
}

// LastWords finds the error with which a run ended, by the rules' last_words.
func LastWords(at *matching.Cursor, set *rules.Set, run Run) Words {
	words := bestOf(at, set, tails(at, run))
	if words.Collected || !run.Latest {
		return words
	}
	// A log whose stamps have no zone or no year can lie hours from the run that wrote it.
	if untimed := bestOf(at, set, tails(at, Run{Pod: run.Pod, Container: run.Container, Latest: true})); untimed.IsError && untimed.After <= 1 {
		return untimed
	}
	own, _ := pastedTails(at, at.Index.Pods()[run.Pod])
	return bestOf(at, set, own)
}

func bestOf(at *matching.Cursor, set *rules.Set, tails [][]index.Row) (best Words) {
	bestRank := len(set.LastWords) + 1
	for _, tail := range tails {
		if words, rank := mostTelling(at, set, tail); rank < bestRank {
			best, bestRank = words, rank
		}
	}
	if best.Collected {
		last := best.Row
		best.Passage = complaint.Around(at, set, last)
		best.IsError = best.IsError || best.Row != last
	}
	return best
}

// tails returns the last records, latest first, of each log that may be the run's: where times tell, there is one.
func tails(at *matching.Cursor, run Run) (all [][]index.Row) {
	q := at.Index.Pods()[run.Pod].Query()
	if run.Container != "" {
		q = model.And(q, model.Term(model.KeyContainer, run.Container, ""))
	}
	sel, bySource := at.Select(q), map[string]int{}
	var hasDated bool
	for i, searched := sel.Len()-1, 0; i >= 0 && searched < longestSearch; i-- {
		h := at.Index.Header(sel.Row(i))
		dated := !h.Time.IsZero() && !run.Exit.IsZero()
		if !h.OwnLog || h.Pod != run.Pod || !dated && !run.Latest || dated && h.Time.Sub(run.Exit) > exitSlack {
			continue
		}
		searched++
		n, known := bySource[h.Source]
		if !known && dated && (hasDated || run.Started.Sub(h.Time) > exitSlack) {
			continue
		}
		if hasDated = hasDated || dated; !known {
			n, bySource[h.Source], all = len(all), len(all), append(all, nil)
		}
		if len(all[n]) < longestTail {
			all[n] = append(all[n], sel.Row(i))
		}
	}
	// The current run may not have come to its error yet.
	slices.SortStableFunc(all, func(a, b []index.Row) int { return incident.FalseFirst(!isPrevious(at, a[0]), !isPrevious(at, b[0])) })
	return all
}

func isPrevious(at *matching.Cursor, row index.Row) bool {
	return strings.Contains(at.Index.Header(row).Source, "previous")
}

// mostTelling returns the latest record of a tail that meets the earliest of the rules' last_words, and which that is.
func mostTelling(at *matching.Cursor, set *rules.Set, tail []index.Row) (words Words, rank int) {
	words, rank = Words{Collected: true, Passage: complaint.Passage{Row: tail[0]}}, len(set.LastWords)
	after := 0
	for _, row := range tail {
		if i := slices.IndexFunc(set.LastWords[:rank], at.At(row).Holds); i >= 0 && (at.Header().Severity == model.Fatal || !complaint.IsHarmless(at, set)) {
			words, rank = Words{Collected: true, Passage: complaint.Passage{Row: row}, IsError: true, After: after}, i
		}
		if at.Header().Severity != model.Unknown {
			after++
		}
		if after > nearTheEnd {
			break
		}
	}
	return words, rank
}
