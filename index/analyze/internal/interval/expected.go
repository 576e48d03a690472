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
	settingUp = 10 * time.Minute
	// oneStep is how long an upgrade takes to drain and reboot a node. One that has run for longer than longestUpgrade is stuck, and explains nothing new.
	oneStep, longestUpgrade = 10 * time.Minute, 4 * time.Hour
	nodeJoining             = 5 * time.Minute
	podStarting             = time.Minute
)

// expect says why an interval's trouble is normal, if it is. The cursor is on its first record.
func (f *finder) expect(at *matching.Cursor, v *Interval) {
	if signal := f.Signals.InForce(at, v.First, v.Last, v.Rule.Demote.Rules...); signal != nil && !v.Held {
		v.Suppression, v.Expected = signal, signal.Says
	}
	if v.Rule.Unexpected || v.Last.IsZero() {
		return
	}
	if v.Recovery == NotRecovered {
		f.expectUnderWay(v)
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
	case len(v.Subjects) == 1 && v.Subjects[0].Kind == matching.KindPod && v.Subjects[0].IsWell() && !IsUnsettled(v.Subjects[0]) && endedWithin(podStarting, v.Subjects[0]):
		v.Expected = "in the pod's first seconds"
	}
}

// expectUnderWay is for a bundle that was collected during an upgrade: what has only just begun is that upgrade's next step.
func (f *finder) expectUnderWay(v *Interval) {
	if len(f.Cluster.Phases) == 0 || f.Cluster.Estimated {
		return
	}
	phase, age := &f.Cluster.Phases[len(f.Cluster.Phases)-1], f.Cluster.CollectedAt.Sub(v.First)
	isDated := age > 0 // what gives no time of its own takes the collection's
	if phase.Last.IsZero() && isDated && age <= oneStep && f.Cluster.CollectedAt.Sub(phase.First) <= longestUpgrade && phase.Kind == "upgrade" {
		v.Phase, v.Expected = phase, "during the upgrade"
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
