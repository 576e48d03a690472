// Package demo generates a three-master must-gather with an incident to find.
//
// The cluster comes up at 09:00 UTC on 2026-03-17 from the reboots of an upgrade, master-0 six minutes after the others.
// At 09:41 master-2's disk stalls for a minute and takes etcd, the API and the controller manager with it; it is slow
// again when the bundle is gathered. A workload crash-loops, and another waits for a secret. The rest is routine, and
// much of that is logged as errors. A larger bundle has the same first hour, runs on for up to a week, and is busier.
//
// Each story is straight-line code for an actor, who has a clock and fills in message templates.
package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"braid/model"
)

// Options are the choices of Write. The zero value is the bundle that the manual walks through.
type Options struct {
	Size    int64  // about this many bytes; 0 is 6 MB, and the story alone takes 0.6 MB
	Seed    uint64 // the same options give the same bytes
	Healthy bool   // leave out all trouble, but keep the harmless errors
}

// Summary is what is true of a generated bundle. A record that was collected twice counts once.
// The counts are of logs and events, without the state records that braid makes of objects.
type Summary struct {
	Files       int
	Bytes       int64
	Records     int
	Severities  [model.NumSeverities]int
	Nodes       map[string]int // records by full node name; "" has those of no node
	First, Last time.Time
}

const (
	defaultSize = 6_000_000
	longestSpan = 7 * 24 * time.Hour // what a must-gather takes from the journal
)

// epoch is when the story begins. Every other time is a duration since then.
var epoch = time.Date(2026, time.March, 17, 9, 0, 0, 0, time.UTC)

// generator is the state of one Write.
type generator struct {
	rand    *rand.Rand
	size    int64
	end     time.Duration // when the bundle was gathered
	healthy bool

	nodes      [3]*node
	resident   []*pod // the pods that stay until the end
	gathered   []*pod // those, and the visitors that were there at the end
	lastSuffix int

	out      *folder
	journals *journals
	events   map[string]*file // by namespace
	summary  Summary
}

// Write generates a bundle in dir, which must be empty or not exist. If it fails, it leaves dir empty.
func Write(ctx context.Context, dir string, opts Options) (Summary, error) {
	if opts.Size < 0 {
		return Summary{}, fmt.Errorf("a bundle cannot be %d bytes long", opts.Size)
	}
	if opts.Size == 0 {
		opts.Size = defaultSize
	}
	out, err := newFolder(ctx, dir)
	if err != nil {
		return Summary{}, err
	}
	g := &generator{
		rand:    rand.New(rand.NewPCG(opts.Seed, 0)),
		size:    opts.Size,
		end:     time.Duration(min(max(opts.Size/defaultSize, 1), int64(longestSpan/time.Hour))) * time.Hour,
		healthy: opts.Healthy,
		out:     out,
		events:  map[string]*file{},
		summary: Summary{Nodes: map[string]int{}},
	}
	g.generate()
	if err := out.finish(); err != nil {
		return Summary{}, err
	}
	g.summary.Files, g.summary.Bytes = out.files, out.bytes
	return g.summary, nil
}

func (g *generator) generate() {
	g.makeNodes()
	g.journals = newJournals(g.out, g.nodes[:], g.end)
	for _, n := range g.nodes {
		g.boot(n)
		g.writeNode(n)
		g.writeAudit(n)
	}
	g.startResidents()
	g.rollOutSchedulers()
	if !g.healthy {
		g.stallDisk()
		g.crashLoop()
		g.blockMount()
	}
	g.writeOperators()
	g.writeVersion()
	g.writePools()
	g.writeEtcdInfo()
	g.writeAlerts()
	g.gatherResidents(g.size / 2)
	g.churn()
	g.writeWorkloads()
	g.journals.close()
	g.closeEvents()
	g.writeTimestamp()
}

// count enters a record in the summary.
func (g *generator) count(n *node, severity model.Severity, at time.Duration) {
	s, t := &g.summary, epoch.Add(at)
	if s.Records == 0 || t.Before(s.First) {
		s.First = t
	}
	if t.After(s.Last) {
		s.Last = t
	}
	s.Records++
	s.Severities[severity]++
	s.Nodes[n.name]++
}

// between is a random duration in [lo, hi].
func (g *generator) between(lo, hi time.Duration) time.Duration {
	return lo + time.Duration(g.rand.Int64N(int64(hi-lo)+1))
}

// busyness is how long the gaps between records are, in percent, in successive stretches of four minutes.
var busyness = [...]time.Duration{60, 70, 110, 80, 130, 150, 90, 55, 120, 140, 100, 75, 125}

// gap is how long to wait after writing cost bytes, so that budget more bytes last from at until end.
func (g *generator) gap(at, end time.Duration, cost, budget int64) time.Duration {
	mean := (end - at) / time.Duration(max(budget, 0)/max(cost, 1)+1)
	mean = mean / 100 * busyness[int(at/(4*time.Minute))%len(busyness)]
	return g.between(time.Microsecond, 2*mean+time.Microsecond)
}
