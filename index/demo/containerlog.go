package demo

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"braid/model"
)

// note is a record that a story has a container log.
type note struct {
	at       time.Duration
	severity model.Severity
	payload  []byte
}

// log has the current container log l.
func (a *actor) log(l line) { a.logAs(a.container.program.style, l) }

func (a *actor) logAs(s style, l line) {
	r := a.container.current
	r.notes = append(r.notes, note{a.at, l.severity(), s(a, nil, l)})
	a.wait(time.Millisecond)
}

// gatherResidents shares budget bytes of logs among the resident pods.
func (g *generator) gatherResidents(budget int64) {
	var total int64
	for _, p := range g.resident {
		total += p.program.weight
	}
	for _, p := range g.resident {
		g.gather(p, budget/total*p.program.weight)
	}
}

// gather writes a pod's object, and about budget bytes of its logs.
func (g *generator) gather(p *pod, budget int64) {
	a := g.onPod(p, p.created)
	a.writePod()
	g.gathered = append(g.gathered, p)
	a.eachContainer(func() {
		c, dir := a.container, a.text("namespaces/$ns/pods/$pod/$container/$container/logs/")
		if c.program == nil {
			g.out.writeFile(dir+"current.log", nil)
		} else {
			a.writeRun(dir, "current.log", c.current, budget)
		}
		if c.previous == nil {
			g.out.writeFile(dir+"previous.log", nil)
		} else {
			a.writeRun(dir, "previous.log", c.previous, budget)
		}
	})
}

// routineBytes is about the length of a routine line. Pacing corrects itself where a program differs.
const routineBytes = 240

// rotateAt is the kubelet's default for containerLogMaxSize.
const rotateAt = 10 << 20

// writeRun writes one run's share of its container's budget. What does not fit in one file has been rotated,
// and those files are in the runtime's own format.
func (a *actor) writeRun(dir, name string, r *run, budget int64) {
	end := min(cmp.Or(r.to, a.end), a.end)
	if a.container.restarts > 0 {
		budget = budget / int64(a.end/time.Second) * int64((end-r.from)/time.Second)
	}
	a.at = r.from
	notes := slices.Clone(r.notes)
	for _, l := range a.container.program.greeting {
		a.wait(10 * time.Millisecond)
		notes = append(notes, note{a.at, l.severity(), a.container.program.style(a, nil, l)})
	}
	slices.SortStableFunc(notes, func(x, y note) int { return cmp.Compare(x.at, y.at) })

	for parts := 1 + budget/rotateAt + a.container.program.rotations; parts > 1; parts-- {
		until := a.at + (end-a.at)/time.Duration(parts)
		rotated := fmt.Sprintf("rotated/%d.log.%s", a.container.restarts, epoch.Add(until).Format("20060102-150405"))
		notes = a.writeLog(dir+rotated, "2006-01-02T15:04:05.000000000+00:00 stderr F ", until, notes, budget/parts)
		budget -= budget / parts
	}
	a.writeLog(dir+name, nanoLayout+" ", end, notes, budget)
}

// writeLog writes routine lines and the notes that are due, up to end, and returns the other notes.
func (a *actor) writeLog(name, wrapper string, end time.Duration, notes []note, budget int64) []note {
	f := a.out.create(name)
	defer f.close()
	var prefix, payload, text []byte
	write := func(n note) {
		prefix = epoch.Add(n.at).AppendFormat(prefix[:0], wrapper)
		text = appendWrapped(text[:0], prefix, n.payload)
		f.Write(text)
		budget -= int64(len(text))
		a.count(a.node, n.severity, n.at)
	}
	for p := a.container.program; !a.out.stopped(); {
		a.at = min(a.at+a.gap(a.at, end, routineBytes, budget), end)
		for ; len(notes) > 0 && notes[0].at < a.at; notes = notes[1:] {
			write(notes[0])
		}
		if a.at == end {
			break
		}
		// Nothing routine gets done while the API is away, nor in a container's last moment.
		if budget > 0 && !(p.needsAPI && a.stalled(a.at)) && a.at < end-time.Second {
			l := p.pickLine(a.generator)
			payload = p.style(a, payload[:0], l)
			write(note{a.at, l.severity(), payload})
		}
	}
	return notes
}
