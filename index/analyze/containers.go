package analyze

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index"
)

// sandboxName cannot be a container's.
const sandboxName = "(sandbox)"

// containerNames learns names from the runtime, and from the kubelet's few records that give more than an ID.
func (r *Rules) containerNames(at *cursor, seen []sighting, hits hitsByCondition) map[string]string {
	names := map[string]string{}
	learn := func(row index.Row, values map[string]*value, name string) {
		if id := values[valueContainerID].text(at.moveTo(row)); id != "" && names[id] == "" {
			names[strings.Clone(id)] = strings.Clone(cmp.Or(name, values[valueContainer].text(at)))
		}
	}
	sandboxes, containers := r.signal(signalSandboxCreated), r.signal(signalContainerCreated)
	for _, h := range hits[sandboxes.match] {
		learn(h.row, sandboxes.values, sandboxName)
	}
	for _, h := range hits[containers.match] {
		learn(h.row, containers.values, "")
	}
	for _, one := range seen {
		learn(one.row, r.values, "")
	}
	return names
}

// guessSandbox finds the sandbox's ID without the runtime's log. The kubelet reports its start like
// a container's: it is the last of the first starts that it sees together, and it gets no kill request or exit code.
func (r *Rules) guessSandbox(at *cursor, seen []sighting, rules map[index.Row]*stepRule) string {
	const together = 200 * time.Millisecond
	idOf := func(s sighting) string { return strings.Clone(r.values[valueContainerID].text(at.moveTo(s.row))) }
	is := func(kind string) func(sighting) bool {
		return func(s sighting) bool { return rules[s.row].kind == kind }
	}
	first := slices.IndexFunc(seen, is(kindStarted))
	if first < 0 || !slices.ContainsFunc(seen[:first], is(kindAdded)) {
		return ""
	}
	last := first
	for i := first; i < len(seen) && seen[i].time.Sub(seen[first].time) <= together; i++ {
		if is(kindStarted)(seen[i]) {
			last = i
		}
	}
	id := idOf(seen[last])
	if slices.ContainsFunc(seen, func(s sighting) bool { return (is(kindExited)(s) || is(kindKilled)(s)) && idOf(s) == id }) {
		return ""
	}
	return id
}

// nameByEvents names containers after the events of their starts, which give a name but no ID.
// It leaves a container unnamed where two could be meant.
func (r *Rules) nameByEvents(at *cursor, names map[string]string, hits hitsByCondition) {
	const nearby = 2 * time.Second // events have whole seconds, and the kubelet looks once a second
	type start struct {
		what string
		time time.Time
	}
	var byID, byName []start
	reported := 0
	for _, h := range hits[r.signal(signalContainerStarted).match] {
		if id := strings.Clone(r.values[valueContainerID].text(at.moveTo(h.row))); id != "" && names[id] != sandboxName {
			byID = append(byID, start{id, at.ix.Header(h.row).Time})
		}
	}
	for _, h := range hits[r.signal(signalStartReported).match] {
		name, last := strings.Clone(r.values[valueContainer].text(at.moveTo(h.row))), at.ix.Header(h.row).Time
		byName = append(byName, start{name, last}, start{name, eventStart(at.record(), last)})
		reported += eventCount(at.record())
	}
	only := func(starts []start, t time.Time, within time.Duration) (what string) {
		for _, s := range starts {
			if s.time.Sub(t).Abs() <= within {
				if what != "" && what != s.what {
					return ""
				}
				what = s.what
			}
		}
		return what
	}
	oneContainer := reported >= len(byID) && !slices.ContainsFunc(byName, func(s start) bool { return s.what != byName[0].what })
	for _, s := range byID {
		if oneContainer {
			names[s.what] = cmp.Or(names[s.what], byName[0].what)
		} else if name := only(byName, s.time, nearby); name != "" && only(byID, s.time, 2*nearby) == s.what {
			names[s.what] = cmp.Or(names[s.what], name)
		}
	}
}
