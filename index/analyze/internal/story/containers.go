package story

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
)

// sandboxName cannot be a container's.
const sandboxName = "(sandbox)"

// shortID is as much of a container's ID as the rules take.
func shortID(id string) string { return id[:min(len(id), 12)] }

// containerNames gives the names of containers by their IDs, from the surest evidence to the least sure.
func (t *teller) containerNames(s *matching.Session, seen []mention) map[string]string {
	names, lives := t.statedNames(seen), t.lives(seen)
	if id := t.guessSandbox(seen); id != "" && names[id] == "" {
		names[id] = sandboxName
	}
	if slices.ContainsFunc(lives, func(l *life) bool { return l.failed && names[l.id] == "" }) {
		nameByLogPaths(names, lives, t.logsRead(s))
	}
	t.nameByEvents(names)
	containers := t.status
	if containers == nil && slices.ContainsFunc(lives, func(l *life) bool { return names[l.id] == "" }) {
		containers = t.replicaContainers(s, seen)
	}
	nameByOrder(names, lives, containers)
	t.nameByBackOffs(names, seen)
	if len(containers) == 1 {
		t.nameEveryRun(names, seen, containers[0].Name)
	}
	return names
}

// statedNames learns names from the pod's object, from the runtime, and from the kubelet's few records that give more than an ID.
func (t *teller) statedNames(seen []mention) map[string]string {
	names := map[string]string{}
	learn := func(row index.Row, values map[string]*rules.Value, name string) {
		if id := t.at.At(row).Text(values[rules.ValueContainerID]); id != "" && names[id] == "" {
			names[strings.Clone(id)] = strings.Clone(cmp.Or(name, t.at.Text(values[rules.ValueContainer])))
		}
	}
	for _, c := range t.status {
		ids := []string{c.ID}
		if c.Last != nil {
			ids = append(ids, c.Last.ID)
		}
		for _, id := range ids {
			names[shortID(id)] = c.Name
		}
	}
	delete(names, "")
	sandboxes, containers := t.set.Signal(rules.SignalSandboxCreated), t.set.Signal(rules.SignalContainerCreated)
	for _, h := range t.signals.Matches(sandboxes) {
		learn(h.Row, sandboxes.Values, sandboxName)
	}
	for _, h := range t.signals.Matches(containers) {
		learn(h.Row, containers.Values, "")
	}
	for _, one := range seen {
		learn(one.row, t.set.Values, "")
	}
	return names
}

// guessSandbox finds the sandbox's ID without the runtime's log. The kubelet reports its start like
// a container's: it is the last of the first starts that it sees together, and it gets no kill request or exit code.
func (t *teller) guessSandbox(seen []mention) string {
	is := func(kind string) func(mention) bool {
		return func(s mention) bool { return s.rule.Kind == kind }
	}
	first := slices.IndexFunc(seen, is(kindStarted))
	if first < 0 || !slices.ContainsFunc(seen[:first], is(kindAdded)) {
		return ""
	}
	last := first
	for i := first; i < len(seen) && seen[i].time.Sub(seen[first].time) <= sameLook; i++ {
		if is(kindStarted)(seen[i]) {
			last = i
		}
	}
	id := t.idAt(seen[last].row)
	if slices.ContainsFunc(seen, func(s mention) bool { return (is(kindExited)(s) || is(kindKilled)(s)) && t.idAt(s.row) == id }) {
		return ""
	}
	return id
}

// nameByEvents names containers after the events of their starts, which give a name but no ID.
// It leaves a container unnamed where two could be meant.
func (t *teller) nameByEvents(names map[string]string) {
	const nearby = 2 * time.Second // events have whole seconds, and the kubelet looks once a second
	type start struct {
		what string
		time time.Time
	}
	var byID, byName []start
	reported := 0
	for _, h := range t.signals.Matches(t.set.Signal(rules.SignalContainerStarted)) {
		if id := t.idAt(h.Row); id != "" && names[id] != sandboxName {
			byID = append(byID, start{id, t.at.Index.Header(h.Row).Time})
		}
	}
	for _, h := range t.signals.Matches(t.set.Signal(rules.SignalStartReported)) {
		name := strings.Clone(t.at.At(h.Row).Text(t.set.Values[rules.ValueContainer]))
		count, first := t.at.Repeats()
		byName, reported = append(byName, start{name, t.at.Header().Time}, start{name, first}), reported+count
	}
	only := func(starts []start, when time.Time, within time.Duration) (what string) {
		for _, s := range starts {
			if s.time.Sub(when).Abs() <= within {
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

// nameEveryRun is for a pod that has one container. A run that exits or is killed is no sandbox.
func (t *teller) nameEveryRun(names map[string]string, seen []mention, name string) {
	for _, m := range seen {
		id := t.idAt(m.row)
		if id != "" && names[id] == "" && (m.rule.Kind == kindExited || m.rule.Kind == kindKilled) {
			names[id] = name
		}
	}
}

// nameByBackOffs names a run after the back-off that the kubelet reports right after its exit, and after no other's.
func (t *teller) nameByBackOffs(names map[string]string, seen []mention) {
	const rightAfter = 3 * time.Second
	for i := 1; i < len(seen); i++ {
		exit, next := seen[i-1], seen[i]
		alone := i == 1 || seen[i-2].rule.Kind != kindExited || exit.time.Sub(seen[i-2].time) > rightAfter
		if exit.rule.Kind != kindExited || next.rule.Kind != kindBackOff || next.time.Sub(exit.time) > rightAfter || !alone {
			continue
		}
		if strings.Count(t.at.At(next.row).Field("err"), "CrashLoopBackOff") > 1 { // it lists several containers
			continue
		}
		if id := t.idAt(exit.row); id != "" && names[id] == "" {
			names[id] = strings.Clone(t.at.At(next.row).Text(t.set.Values[rules.ValueContainer]))
		}
	}
}
