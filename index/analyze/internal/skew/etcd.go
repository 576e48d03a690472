package skew

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
)

// etcd probes each peer, and complains when its own clock is more than a second ahead of the peer's.
// So one member's complaints of several peers say that it is ahead, and several members' of one peer that the peer is behind.

var (
	driftQuery = model.Text("prober found high clock drift", "the clock difference against peer")
	// Before 3.4 it was a sentence.
	oldDrift = regexp.MustCompile(`clock difference against peer (\w+) is too high \[(\S+) >`)
)

// probe is one member's view of another.
type probe struct{ node, peerID string }

func (f *finder) fromEtcd() error {
	samples := map[probe][]sample{}
	err := f.each(driftQuery, func(node string, row index.Row, r *model.Record) {
		if peerID, drift := readDrift(r); node != "" && drift > 0 {
			p := probe{node, strings.Clone(peerID)}
			samples[p] = append(samples[p], sample{drift, row})
		}
	})
	drifts, peersOf, reportersOf := map[probe]sample{}, map[string]int{}, map[string]int{}
	for p := range samples {
		if median, ok := steady(samples[p], 2); ok {
			drifts[p] = median
			peersOf[p.node]++
			reportersOf[p.peerID]++
		}
	}
	if err != nil || len(drifts) == 0 {
		return err
	}
	nodeOf, err := f.etcdMembers()
	byName := func(a, b probe) int { return strings.Compare(a.node+" "+a.peerID, b.node+" "+b.peerID) }
	for _, p := range slices.SortedFunc(maps.Keys(drifts), byName) {
		drift, peer := drifts[p], nodeOf[p.peerID]
		switch {
		case reportersOf[p.peerID] > peersOf[p.node] && peer != "":
			f.add(peer, drift.by, drift.row, "is", "its etcd peers report the drift")
		case peersOf[p.node] > 1:
			f.add(p.node, -drift.by, drift.row, "is", "its etcd reports the drift from its peers")
		case peer != "":
			f.add(p.node, -drift.by, drift.row, "is", "its etcd reports the drift from "+f.ix.ShortNode(peer)+", which may be the one that is off")
		default:
			f.add(p.node, -drift.by, drift.row, "is", "its etcd reports the drift from member "+p.peerID+", which may be the one that is off")
		}
	}
	return err
}

// readDrift gives no drift where the probe's round trip could explain it.
func readDrift(r *model.Record) (peerID string, drift time.Duration) {
	if old := oldDrift.FindStringSubmatch(r.Message); old != nil {
		drift, _ = time.ParseDuration(old[2])
		return old[1], drift
	}
	peerID, _ = r.Field("remote-peer-id")
	drift, roundTrip := durationIn(r, "clock-drift"), durationIn(r, "rtt")
	if drift <= least { // some releases print the two the wrong way round; no true drift is reported that small
		drift, roundTrip = roundTrip, drift
	}
	if roundTrip*4 > drift {
		return peerID, 0
	}
	return peerID, drift
}

func durationIn(r *model.Record, field string) time.Duration {
	text, _ := r.Field(field)
	d, _ := time.ParseDuration(text)
	return d
}

// etcdMembers finds the node of each member's ID.
func (f *finder) etcdMembers() (map[string]string, error) {
	nodeOf := map[string]string{}
	err := f.each(model.Text("local-member-id"), func(node string, _ index.Row, r *model.Record) {
		if id, _ := r.Field("local-member-id"); id != "" && nodeOf[id] == "" {
			nodeOf[strings.Clone(id)] = node
		}
	})
	return nodeOf, err
}
