package analyze

import (
	"slices"
	"sort"
	"time"
)

const (
	// A crash is noticed, and a lease runs out, a little after the trouble behind it.
	consequenceDelay = time.Minute
	// longestAftermath is the kubelet's longest back-off, and then some.
	longestAftermath = 6 * time.Minute
)

// timeline finds a streak by time among many, which must be added in the order of their starts.
type timeline struct {
	starts  []time.Time
	longest []*streak // of the streaks up to each, the one that ends last
}

func (t *timeline) add(s *streak) {
	t.starts = append(t.starts, s.first)
	if n := len(t.longest); n > 0 && t.longest[n-1].last.After(s.last) {
		s = t.longest[n-1]
	}
	t.longest = append(t.longest, s)
}

func (t *timeline) overlapping(from, to time.Time) *streak {
	if t == nil {
		return nil
	}
	i := sort.Search(len(t.starts), func(i int) bool { return t.starts[i].After(to) })
	if i == 0 || t.longest[i-1].last.Before(from) {
		return nil
	}
	return t.longest[i-1]
}

// relate ties each streak to the wider trouble that it follows, and folds into another streak of
// the same pod those that only repeat it, as exits repeat a crash loop.
func (a *analysis) relate(streaks map[*findingRule][]*streak) {
	type owner struct {
		rule   *findingRule
		pod    int
		source string // for want of a pod
	}
	ownerOf := func(rule *findingRule, s *streak) owner {
		if s.pod < 0 {
			return owner{rule, s.pod, a.ix.Header(s.hits[0].row).Source}
		}
		return owner{rule: rule, pod: s.pod}
	}
	alarms, owned := map[*findingRule]*timeline{}, map[owner]*timeline{}
	for rule, list := range streaks {
		alarms[rule] = &timeline{}
		for _, s := range list {
			if s.excuse == nil && !s.brief {
				alarms[rule].add(s)
			}
			key := ownerOf(rule, s)
			if owned[key] == nil {
				owned[key] = &timeline{}
			}
			owned[key].add(s)
		}
	}
	covered := map[*streak]bool{}
	for _, rule := range a.rules.findings {
		streaks[rule] = slices.DeleteFunc(streaks[rule], func(s *streak) bool {
			for _, wider := range rule.coveredBy.rules {
				host := owned[ownerOf(wider, s)].overlapping(s.first.Add(-consequenceDelay), s.last.Add(consequenceDelay))
				if host != nil && host != s && !covered[host] {
					host.covers, covered[s] = append(host.covers, s), true
					return true
				}
			}
			for _, wider := range rule.follows.rules {
				cause := alarms[wider].overlapping(s.first.Add(-consequenceDelay), s.first.Add(stampSlack))
				if cause != nil && cause != s && s.excuse == nil && s.last.Sub(cause.last) <= longestAftermath {
					s.follows = cause
					break
				}
			}
			return false
		})
	}
}
