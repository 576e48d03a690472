package interval

import (
	"slices"
	"sort"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

const (
	// A crash is noticed, and a lease runs out, a little after the trouble behind it.
	consequenceDelay = time.Minute
	// longestAftermath is the kubelet's longest back-off, and then some.
	longestAftermath = 6 * time.Minute
)

// timeline finds an interval by time among many, which must be added in the order of their starts.
type timeline struct {
	starts  []time.Time
	longest []*Interval // of the intervals up to each, the one that ends last
}

func (t *timeline) add(v *Interval) {
	t.starts = append(t.starts, v.First)
	if n := len(t.longest); n > 0 && t.longest[n-1].Last.After(v.Last) {
		v = t.longest[n-1]
	}
	t.longest = append(t.longest, v)
}

func (t *timeline) overlapping(from, to time.Time) *Interval {
	if t == nil {
		return nil
	}
	i := sort.Search(len(t.starts), func(i int) bool { return t.starts[i].After(to) })
	if i == 0 || t.longest[i-1].Last.Before(from) {
		return nil
	}
	return t.longest[i-1]
}

// relate ties each interval to the wider trouble that it follows, and folds into another interval of
// the same pod those that only repeat it, as exits repeat a crash loop.
func (f *finder) relate(intervals map[*rules.Finding][]*Interval) {
	type owner struct {
		rule   *rules.Finding
		pod    int
		source string // for want of a pod
	}
	ownerOf := func(rule *rules.Finding, v *Interval) owner {
		if v.Pod < 0 {
			return owner{rule, v.Pod, f.Index.Header(v.FirstRow()).Source}
		}
		return owner{rule: rule, pod: v.Pod}
	}
	alarms, owned := map[*rules.Finding]*timeline{}, map[owner]*timeline{}
	for rule, list := range intervals {
		alarms[rule] = &timeline{}
		for _, v := range list {
			if v.Suppression == nil && !v.Brief {
				alarms[rule].add(v)
			}
			key := ownerOf(rule, v)
			if owned[key] == nil {
				owned[key] = &timeline{}
			}
			owned[key].add(v)
		}
	}
	covered := map[*Interval]bool{}
	for _, rule := range f.Rules.Findings {
		intervals[rule] = slices.DeleteFunc(intervals[rule], func(v *Interval) bool {
			for _, wider := range rule.CoveredBy.Rules {
				host := owned[ownerOf(wider, v)].overlapping(v.First.Add(-consequenceDelay), v.Last.Add(consequenceDelay))
				if host != nil && host != v && !covered[host] {
					host.Covers, covered[v] = append(host.Covers, v), true
					return true
				}
			}
			for _, wider := range rule.Follows.Rules {
				cause := alarms[wider].overlapping(v.First.Add(-consequenceDelay), v.First.Add(matching.StampSlack))
				if cause != nil && cause != v && v.Suppression == nil && v.Last.Sub(cause.Last) <= longestAftermath {
					v.Follows = cause
					break
				}
			}
			return false
		})
	}
}
