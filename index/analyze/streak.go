package analyze

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"braid/index"
	"braid/model"
)

const (
	// eventThrottle is how long a repeating event can go unrecorded: after a burst, client-go
	// lets one through for each object every five minutes.
	eventThrottle = 10 * time.Minute
	// alreadyRunning is how old a program's first record must be for a start to be a restart.
	alreadyRunning = time.Minute
)

// streak is one stretch of one rule's trouble for one thing: a pod's volume, a node, the cluster.
type streak struct {
	rule         *findingRule
	hits         []hit
	times        int
	first, last  time.Time
	pod          int
	per, group   string
	onlyEvents   bool
	intermittent bool // it has pauses that nearly ended it
	brief        bool // it ended before it met the rule's count or lasts

	recovery    Recovery
	recoveredAt time.Time
	deleted     bool    // it ended because its pod was deleted
	excuse      *signal // what makes it usual
	follows     *streak // the wider trouble in which it began
	covers      []*streak
}

// duration runs to the record that shows the recovery, where there is one.
func (s *streak) duration() time.Duration {
	if s.recovery == Recovered {
		return s.recoveredAt.Sub(s.first)
	}
	return s.last.Sub(s.first)
}

// sightTrouble keeps the rule's hits that count as evidence.
func (a *analysis) sightTrouble(rule *findingRule) ([]sighting, error) {
	hits := slices.DeleteFunc(slices.Clone(a.hits[rule.match]), func(h hit) bool {
		return !a.sel.Contains(h.row) || a.noise.excuses(h.row, rule) || rule.fallback && a.claimed.Contains(h.row)
	})
	if len(hits) == 0 {
		return nil, nil
	}
	var started map[string]time.Time
	if rule.running != nil {
		started = groupTimes(a.selection(rule.running.query), index.ByNode, func(g index.Group) time.Time { return g.First })
	}
	stopping := []*signal{a.rules.signal(signalPodStopping)}
	perPod := slices.Contains(rule.per, valuePod)
	exceptions := newScanner(rule.except)
	seen, err := a.sight(hits, func(at *cursor, seen *sighting) bool {
		if seen.exception = exceptions.first(at); seen.exception != nil {
			return true
		}
		if rule.firsthand && at.isSecondhand() || a.signals.explaining(at, rule.unless.rules, seen.time, seen.time) != nil {
			return false
		}
		if started != nil && !seen.isEvent && !a.wasRunning(at, rule, started) {
			return false
		}
		seen.per = rule.key(at, rule.per)
		if seen.group = seen.per; !slices.Equal(rule.group, rule.per) {
			seen.group = rule.key(at, rule.group)
		}
		if perPod && a.signals.explaining(at, stopping, seen.time, seen.time) != nil {
			seen.per += signalPodStopping // what a dying pod does must not lengthen its earlier trouble
		}
		if seen.isEvent {
			seen.unfold(at.record(), rule.gap)
		}
		return true
	})
	excepted := map[*condition][]index.Row{}
	seen = slices.DeleteFunc(seen, func(s sighting) bool {
		if s.exception != nil {
			excepted[s.exception] = append(excepted[s.exception], s.row)
		}
		return s.exception != nil
	})
	a.excepted[rule] = excepted
	return withoutEchoes(seen), err
}

// wasRunning tells a restart from a first start, given when each node's program was first seen.
func (a *analysis) wasRunning(at *cursor, rule *findingRule, started map[string]time.Time) bool {
	h := a.ix.Header(at.row)
	first, ok := started[h.Node]
	switch {
	case !ok:
		return false
	case h.Time.Sub(first) >= alreadyRunning:
		return true
	case at.record().TimeInferred: // a boot marker has the time of its neighbour, so only its place tells
		before, ok := a.selection(model.And(rule.running.query, model.Term(model.KeyNode, h.Node))).Prev(at.row)
		return ok && before != at.row
	}
	stoppedBy := func(t time.Time) bool { return a.signals.explaining(at, rule.demote.rules, t, t) != nil }
	return stoppedBy(h.Time) && !stoppedBy(first)
}

func eventCount(r *model.Record) int {
	text, _ := r.Field("count")
	count, _ := strconv.ParseInt(text, 10, 32)
	return max(int(count), 1)
}

// eventStart is the time of the first of an event's repeats.
func eventStart(event *model.Record, last time.Time) time.Time {
	text, _ := event.Field("firstTimestamp")
	if first, err := time.Parse(time.RFC3339, text); err == nil && first.Before(last) {
		return first
	}
	return last
}

// unfold lets an event stand for its repeats, unless they lie too far apart to be one streak.
func (s *sighting) unfold(event *model.Record, gap time.Duration) {
	count, first := eventCount(event), eventStart(event, s.time)
	if count > 1 && s.time.Sub(first)/time.Duration(count-1) <= gap {
		s.began, s.weight = first, count
	}
}

// withoutEchoes drops a pod's events where a log says the same. An event stands for many repeats
// under the time of the last, so beside the log it would only blur the streaks.
func withoutEchoes(seen []sighting) []sighting {
	logged := map[int]bool{}
	for _, s := range seen {
		if !s.isEvent && s.pod >= 0 {
			logged[s.pod] = true
		}
	}
	return slices.DeleteFunc(seen, func(s sighting) bool { return s.isEvent && logged[s.pod] })
}

// sightEnds lists, for each streak key, the records that would end it.
func (a *analysis) sightEnds(rule *findingRule, trouble []sighting) (map[string][]sighting, error) {
	troubled := map[int]bool{}
	for _, s := range trouble {
		troubled[s.pod] = true
	}
	perPod := slices.Contains(rule.per, valuePod)
	seen, err := a.sight(a.hits[rule.ends], func(at *cursor, seen *sighting) bool {
		if perPod && !troubled[seen.pod] {
			return false
		}
		seen.per = rule.key(at, rule.per)
		return true
	})
	ends := map[string][]sighting{}
	for _, s := range seen {
		ends[s.per] = append(ends[s.per], s)
	}
	return ends, err
}

// findStreaks cuts a rule's hits at its gaps and ends, and keeps the streaks that are long enough.
func (a *analysis) findStreaks(rule *findingRule) ([]*streak, error) {
	trouble, err := a.sightTrouble(rule)
	if err != nil || len(trouble) == 0 {
		return nil, err
	}
	ends, err := a.sightEnds(rule, trouble)
	if err != nil {
		return nil, err
	}
	var streaks []*streak
	open := map[string]*streak{}
	for _, seen := range trouble {
		s := open[seen.per]
		if s == nil || s.isOverBy(seen.time) {
			s = &streak{rule: rule, first: seen.time, pod: seen.pod, per: seen.per, onlyEvents: true}
			open[seen.per], streaks = s, append(streaks, s)
		}
		s.intermittent = s.intermittent || len(s.hits) > 0 && !rule.lasting && seen.time.Sub(s.last) > max(rule.gap*2/3, time.Second)
		s.hits, s.times, s.last = append(s.hits, seen.hit), s.times+seen.weight, seen.time
		s.first, s.onlyEvents = earlierOf(s.first, seen.began), s.onlyEvents && seen.isEvent
		if strings.Trim(s.group, keySeparator) == "" { // a back-off does not repeat its cause
			s.group = seen.group
		}
		later := ends[seen.per]
		if i := sort.Search(len(later), func(i int) bool { return later[i].row >= seen.row }); i < len(later) {
			s.recovery, s.recoveredAt = Recovered, later[i].time
		} else {
			s.recovery, s.recoveredAt = RecoveryUnknown, time.Time{}
		}
	}
	if rule.briefly == nil {
		streaks = slices.DeleteFunc(streaks, (*streak).fallsShort)
	}
	slices.SortStableFunc(streaks, func(a, b *streak) int { return a.first.Compare(b.first) })
	at := a.newCursor()
	for _, s := range streaks {
		s.excuse = a.signals.explaining(at.moveTo(s.hits[0].row), rule.demote.rules, s.first, s.last)
		a.judgeRecovery(at.moveTo(s.hits[len(s.hits)-1].row), s)
		s.brief = s.fallsShort() && s.recovery != NotRecovered && !s.last.IsZero() // the end of the logs may have cut it short
		if rule.lasting && s.recovery == Recovered {
			s.last = s.recoveredAt
		} else if rule.lasting && s.recovery == NotRecovered {
			s.last = laterOf(s.last, a.endOfLogs(at.row))
		}
	}
	return streaks, a.failure()
}

func (s *streak) isOverBy(now time.Time) bool {
	ended := s.recovery == Recovered && !s.recoveredAt.After(now)
	return ended || now.IsZero() != s.last.IsZero() || !s.rule.lasting && now.Sub(s.last) > s.rule.gap
}

func (s *streak) fallsShort() bool {
	return s.times < s.rule.count || !s.first.IsZero() && s.last.Sub(s.first) < s.rule.lasts
}

// judgeRecovery settles whether a streak ended. The cursor is on its last record.
func (a *analysis) judgeRecovery(at *cursor, s *streak) {
	rule := s.rule
	silence := max(rule.gap, rule.quiet)
	if s.onlyEvents {
		silence = max(silence, eventThrottle)
	}
	// An end that comes long after the complaints stopped belongs to something else, such as the next boot.
	if s.recovery == Recovered && (rule.lasting || rule.quiet == 0 || s.recoveredAt.Sub(s.last) <= silence) {
		if s.recoveredAt.IsZero() {
			s.recovery = RecoveryUnknown
		}
		return
	}
	s.recovery, s.recoveredAt = RecoveryUnknown, time.Time{}
	if s.last.IsZero() || rule.ends == nil && rule.quiet == 0 && !rule.lasting {
		return
	}
	if rule.quiet > 0 && !s.onlyEvents {
		silence = rule.quiet
	}
	soon := s.last.Add(silence)
	stopping := []*signal{a.rules.signal(signalPodStopping)}
	switch {
	case slices.Contains(rule.per, valuePod) && a.signals.explaining(at, stopping, soon, soon) != nil:
		s.deleted = true
	case rule.lasting || a.endOfLogs(at.row).Before(soon):
		s.recovery = NotRecovered
	case rule.quiet > 0:
		s.recovery, s.recoveredAt = Recovered, s.last
	}
}

// endOfLogs is the time up to which more records like row's would have been collected.
func (a *analysis) endOfLogs(row index.Row) time.Time {
	switch h := a.ix.Header(row); {
	case h.Node != "":
		return a.lastByNode()[h.Node]
	case h.Component == eventsComponent:
		_, last := a.ix.All().UsualSpan()
		return last
	default:
		return a.lastBySource()[h.Source]
	}
}

func groupTimes(sel *index.Selection, by index.Facet, pick func(index.Group) time.Time) map[string]time.Time {
	times := map[string]time.Time{}
	for _, g := range sel.Groups(by) {
		times[g.Name] = pick(g)
	}
	return times
}
