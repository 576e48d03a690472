package demo

import (
	"container/heap"
	"strconv"
	"time"

	"braid/model"

	"github.com/klauspost/compress/gzip"
)

// unit is a systemd unit, whose journal is one file for all masters.
type unit int

const (
	kubeletUnit unit = iota
	crioUnit
)

// journals puts in time order what the stories write, each far ahead of the next one's start.
type journals struct {
	out     *folder
	units   [2]*file
	pending entries
	queued  int64 // bytes in pending
	serial  int

	// The end of each kubelet's journal is collected a second time, under nodes/.
	copies    map[*node]nodeCopy
	copySince time.Duration

	prefix, payload []byte
}

type nodeCopy struct {
	file *file
	zip  *gzip.Writer
}

type entry struct {
	at     time.Duration
	serial int
	unit   unit
	node   *node
	text   []byte
}

type entries []*entry

func (e entries) Len() int      { return len(e) }
func (e entries) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e entries) Less(i, j int) bool {
	return e[i].at < e[j].at || e[i].at == e[j].at && e[i].serial < e[j].serial
}
func (e *entries) Push(x any) { *e = append(*e, x.(*entry)) }
func (e *entries) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

func newJournals(out *folder, nodes []*node, end time.Duration) *journals {
	j := &journals{out: out, copies: map[*node]nodeCopy{}, copySince: end - min(end*2/5, 8*time.Hour)}
	j.units[kubeletUnit] = out.create("host_service_logs/masters/kubelet_service.log")
	j.units[crioUnit] = out.create("host_service_logs/masters/crio_service.log")
	for _, n := range nodes {
		f := out.create("nodes/" + n.name + "/" + n.name + "_logs_kubelet.gz")
		zip, err := gzip.NewWriterLevel(f, gzip.BestSpeed)
		out.fail(err)
		j.copies[n] = nodeCopy{f, zip}
	}
	return j
}

func (j *journals) add(at time.Duration, u unit, n *node, text []byte) {
	j.serial++
	j.queued += int64(len(text))
	heap.Push(&j.pending, &entry{at, j.serial, u, n, text})
}

// flush writes the entries before t. No story may write before t afterwards.
func (j *journals) flush(t time.Duration) {
	for len(j.pending) > 0 && j.pending[0].at < t {
		e := heap.Pop(&j.pending).(*entry)
		j.queued -= int64(len(e.text))
		j.units[e.unit].Write(e.text)
		if e.unit == kubeletUnit && e.at >= j.copySince {
			j.copies[e.node].zip.Write(e.text)
		}
	}
}

func (j *journals) close() {
	j.flush(longestSpan + 1)
	for _, f := range j.units {
		f.close()
	}
	for _, c := range j.copies {
		j.out.fail(c.zip.Close())
		c.file.close()
	}
}

// journal adds a record, which journald stamps a little later than its writer did.
func (a *actor) journal(u unit, ident string, pid int, severity model.Severity, payload []byte) {
	j := a.journals
	j.payload = payload
	a.at = (a.at + a.between(20*time.Microsecond, 200*time.Microsecond)).Truncate(time.Microsecond)
	if a.at >= a.end {
		return
	}
	prefix := a.time().AppendFormat(j.prefix[:0], "Jan 02 15:04:05.000000 ")
	prefix = append(append(append(prefix, a.node.name...), ' '), ident...)
	j.prefix = append(strconv.AppendInt(append(prefix, '['), int64(pid), 10), "]: "...)
	j.add(a.at, u, a.node, appendWrapped(make([]byte, 0, len(j.prefix)+len(payload)+1), j.prefix, payload))
	a.count(a.node, severity, a.at)
	a.wait(300 * time.Microsecond)
}

func (a *actor) kubelet(l line) {
	pid := a.node.kubeletPID
	a.journal(kubeletUnit, "kubenswrapper", pid, l.severity(), klogWithPID(a, a.journals.payload[:0], l, pid))
}

func (a *actor) crio(l line) {
	payload := logrusWithLayout(a, a.journals.payload[:0], l, "2006-01-02 15:04:05.000000000Z")
	a.journal(crioUnit, "crio", a.node.crioPID, l.severity(), payload)
}

func (a *actor) systemd(u unit, message string) {
	a.journal(u, "systemd", 1, model.Unknown, []byte(message))
}

// shutDown ends a unit's previous boot. The marker has no host, so it must directly follow its node's line.
func (a *actor) shutDown(u unit, message string) {
	at := a.at.Truncate(time.Microsecond)
	text := epoch.Add(at).Format("Jan 02 15:04:05.000000 ") + a.node.name + " systemd[1]: " + message
	a.journals.add(at, u, a.node, []byte(text+"\n-- Boot "+a.node.bootID+" --\n"))
	a.count(a.node, model.Unknown, at)
	a.count(a.node, model.Unknown, at)
}
