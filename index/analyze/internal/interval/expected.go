package interval

import (
	"slices"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/moment"
	"braid/index/internal/objects/catalog"
)

const (
	// settlingAfterPhase allows for the last rollouts, which go on after a version is reported complete.
	settlingAfterPhase = 10 * time.Minute
	// settingUp is how long a cluster that keeps no history of its install takes to get its network and add-ons.
	settingUp   = 10 * time.Minute
	nodeJoining = 5 * time.Minute
	podStarting = time.Minute
)

// expect says why an interval's trouble is normal, if it is. The cursor is on its first record.
func (f *finder) expect(at *matching.Cursor, v *Interval) {
	if signal := f.Signals.InForce(at, v.First, v.Last, v.Rule.Demote.Rules...); signal != nil && !v.Held {
		v.Suppression, v.Expected = signal, signal.Says
	}
	if v.Recovery == NotRecovered || v.Rule.Unexpected || v.Last.IsZero() {
		return
	}
	end := moment.Later(v.Last, v.RecoveredAt)
	for i, phase := range f.Cluster.Phases {
		began := phase.Kind == "install" || !v.First.Before(phase.First)
		if began && (phase.Last.IsZero() || end.Sub(phase.Last) <= settlingAfterPhase) {
			v.Phase, v.Expected = &f.Cluster.Phases[i], "during the "+phase.Kind
			return
		}
	}
	if v.Expected != "" {
		return
	}
	endedWithin := func(d time.Duration, s *matching.Subject) bool {
		return s != nil && s.Object != nil && !s.Object.Created.IsZero() && v.Last.Sub(s.Object.Created) <= d
	}
	switch {
	case endedWithin(settingUp, f.oldestNode()):
		v.Expected = "while the cluster was being set up"
	case v.Node != "" && endedWithin(nodeJoining, f.SubjectNamed(matching.KindNode, "", v.Node)):
		v.Expected = "while the node was joining"
	case len(v.Subjects) == 1 && v.Subjects[0].Kind == matching.KindPod && v.Subjects[0].IsWell() && endedWithin(podStarting, v.Subjects[0]):
		v.Expected = "in the pod's first seconds"
	}
}

// findOldestNode gives the node with which the cluster began. It is nil where older namespaces show that the first nodes have been replaced.
func (f *finder) findOldestNode() *matching.Subject {
	nodes := f.Cluster.OfKind(matching.KindNode)
	if len(nodes) == 0 {
		return nil
	}
	oldest := slices.MinFunc(nodes, func(a, b *catalog.Object) int { return a.Created.Compare(b.Created) })
	if system := f.Cluster.Find("Namespace", "", "kube-system"); system != nil && oldest.Created.Sub(system.Created) > settingUp {
		return nil
	}
	return f.SubjectOf(oldest)
}
