package incidents

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A script has a line for each thing that was logged:
//
//	WHEN NODE:PROGRAM TEXT                        in a node's journal
//	WHEN NAMESPACE/POD[:previous] TEXT            in a pod's log
//	WHEN event TYPE REASON SOURCE KIND NAME TEXT  as an event
//
// WHEN is how long before the collection, as 5m, or as 20m..0s/30s for repeats. In TEXT, $TIME and $DATE are
// that time, \n starts a further line, and an opening such as "E prober]" becomes a klog header.
type entry struct {
	times        []time.Time
	writer, text string
}

var collectedAt = time.Date(2025, time.May, 6, 12, 0, 0, 0, time.UTC)

func ago(duration string) time.Time { return collectedAt.Add(-must(time.ParseDuration(duration))) }

func parseScript(script string) (entries []entry) {
	for line := range strings.Lines(strings.ReplaceAll(script, "~", replicaSuffix)) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(words) < 3 {
			continue
		}
		span, step, _ := strings.Cut(words[0], "/")
		from, to, _ := strings.Cut(span, "..")
		e := entry{writer: words[1], text: words[2]}
		for at := ago(from); !at.After(ago(cmp.Or(to, from))); at = at.Add(must(time.ParseDuration(cmp.Or(step, "1s")))) {
			e.times = append(e.times, at)
		}
		entries = append(entries, e)
	}
	return entries
}

type logLine struct {
	time time.Time
	text string
}

var klogShorthand = regexp.MustCompile(`^([IWEF]) (\w+)\] `)

// logsOf gives each writer's lines in time order.
func logsOf(entries []entry) map[string][]logLine {
	logs := map[string][]logLine{}
	for number, e := range entries {
		for _, at := range e.times {
			at = at.Add(time.Duration(number+1) * time.Millisecond)
			text := klogShorthand.ReplaceAllString(e.text, "${1}"+at.Format("0102 15:04:05.000000")+"       1 ${2}.go:142] ")
			text = strings.NewReplacer("$TIME", at.Format("2006-01-02T15:04:05.000Z"), "$DATE", at.Format("2006/01/02 15:04:05")).Replace(text)
			for part := range strings.SplitSeq(text, `\n`) {
				logs[e.writer] = append(logs[e.writer], logLine{at, part})
			}
		}
	}
	for _, lines := range logs {
		slices.SortStableFunc(lines, func(a, b logLine) int { return a.time.Compare(b.time) })
	}
	delete(logs, "event")
	return logs
}

type event struct {
	Type, Reason, Source, Kind, Message string
	Object                              parameters
	First, Last                         time.Time
	Count                               int
}

func eventsOf(entries []entry) (events []event) {
	for _, e := range entries {
		if words := strings.SplitN(e.text, " ", 6); e.writer == "event" {
			events = append(events, event{
				Type: words[0], Reason: words[1], Source: words[2], Kind: words[3], Object: parameters{"name": words[4]}, Message: words[5],
				First: e.times[0], Last: e.times[len(e.times)-1], Count: len(e.times),
			})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return a.Last.Compare(b.Last) })
	return events
}
