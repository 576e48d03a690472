// Package health judges the objects of a catalogue, and says what it finds as facts, which become state records.
//
// An object is unhealthy exactly when one of its facts is an error. A healthy cluster is full of things that look
// wrong: failed pods that were tried again, workloads scaled to zero, conditions that are good when False. So a fact
// is an error only if it still held at collection and somebody would have to act. What is merely notable is a warning.
package health

import (
	"cmp"
	"context"
	"slices"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/parallel"
	"braid/model"
)

// The aspects of an object that a fact can be about.
const (
	aspectCondition  = "condition"
	aspectWaiting    = "waiting"
	aspectTerminated = "terminated"
	aspectUnready    = "unready"
	aspectPhase      = "phase"
	aspectDeleting   = "deleting"
	aspectReplicas   = "replicas"
	aspectSpec       = "spec"
	aspectReference  = "reference"
	aspectVersion    = "version"
	aspectAlert      = "alert"
	aspectEtcd       = "etcd"
)

// Fact is one thing that an object says happened to it.
type Fact struct {
	Object   *catalog.Object
	Time     time.Time // zero where the object gives none
	Severity model.Severity
	Past     bool // it no longer held at collection

	Aspect, Type, Status, Reason string
	Headline                     string // what follows the object's name: "became Degraded"
	Message                      string // the object's own words
	Container                    string
	Node, Pod                    string // where the object is about one, but is not it
	More                         []model.Field
}

// Clock is when the objects were collected.
type Clock struct {
	Start, End time.Time
	// Sure is false where the times are only those of the newest object, which then seems newborn however old it is.
	Sure   bool
	Stated bool // by a file. Otherwise the collection may have been minutes later
}

// settling is how long a new pod, or anything that has just changed, may take before it counts as unhealthy.
const settling = 2 * time.Minute

// within reports whether t is known to be no more than d before the collection.
func (c Clock) within(d time.Duration, t time.Time) bool {
	return c.Sure && !t.IsZero() && c.Start.Sub(t) <= d
}

// judge works on one object.
type judge struct {
	*shared
	*catalog.Object
	health catalog.Health
	facts  []Fact
}

// exact has the kinds that are judged by more than their conditions.
var exact = map[string]func(*judge){
	"Pod": (*judge).pod, "Node": (*judge).node, "Namespace": (*judge).namespace,
	"Deployment": (*judge).workload, "DeploymentConfig": (*judge).workload, "StatefulSet": (*judge).workload,
	"DaemonSet": (*judge).workload, "ReplicaSet": (*judge).workload, "ReplicationController": (*judge).workload,
	"Job": (*judge).job, "CronJob": (*judge).cronJob,
	"HorizontalPodAutoscaler": (*judge).autoscaler, "PodDisruptionBudget": (*judge).budget, "ResourceQuota": (*judge).quota,
	"PersistentVolumeClaim": (*judge).claim, "PersistentVolume": (*judge).volume, "VolumeAttachment": (*judge).attachment,
	"Service": (*judge).service, "Ingress": (*judge).ingress, "Route": (*judge).route,
	"ClusterOperator": (*judge).operator, "ClusterVersion": (*judge).version, "MachineConfigPool": (*judge).pool,
	"Machine": (*judge).machine, "CertificateSigningRequest": (*judge).certificateRequest,
	"ComponentStatus": (*judge).componentStatus, "Alert": (*judge).alert, "EtcdMember": (*judge).etcdMember,
}

// rounds order the work, since a judge may look at the health of objects from an earlier round.
var rounds = []func(*catalog.Object) bool{
	func(o *catalog.Object) bool { return o.Kind == "Pod" || o.Kind == "Job" },
	func(o *catalog.Object) bool { return o.Kind == "Pod" && o.Health.Phase == "Failed" },
	func(o *catalog.Object) bool { return o.Kind != "Pod" && o.Kind != "Job" && o.Kind != "ResourceQuota" },
	func(o *catalog.Object) bool { return o.Kind == "ResourceQuota" },
}

// Judge sets the health of every object, and gives the facts.
func Judge(ctx context.Context, c *catalog.Catalog, clock Clock) ([]Fact, error) {
	s := newShared(c, clock)
	var facts []Fact
	for _, inRound := range rounds {
		var judges []judge
		for _, o := range c.All() {
			if inRound(o) && (exact[o.Kind] != nil || o.Status.End > 0 || !o.Deleted.IsZero()) {
				judges = append(judges, judge{shared: s, Object: o})
			}
		}
		err := parallel.Each(ctx, len(judges), func(_, i int) { judges[i].run() })
		if err != nil {
			return nil, err
		}
		for _, j := range judges {
			j.Object.Health, facts = j.health, append(facts, j.facts...)
		}
	}
	return facts, nil
}

func (j *judge) run() {
	if judgeExactly := exact[j.Kind]; judgeExactly != nil {
		judgeExactly(j)
	} else {
		j.anyKind()
	}
	if j.Health.Phase == "" { // a failed pod comes twice
		j.deletion()
	}
	h := &j.health
	i := slices.IndexFunc(j.facts, func(f Fact) bool { return f.Severity == model.Error })
	h.Unhealthy = i >= 0
	if i < 0 && j.Kind == "Pod" && !h.Ready && h.Phase != "Failed" && j.Deleted.IsZero() {
		i = slices.IndexFunc(j.facts, func(f Fact) bool { return !f.Past })
	}
	if i < 0 {
		h.Since, h.Message = time.Time{}, ""
		return
	}
	first := j.facts[i]
	h.Judged, h.Reason, h.Since, h.Status = true, first.Reason, cmp.Or(h.Since, first.Time), cmp.Or(h.Status, first.Reason)
	if k := slices.IndexFunc(j.facts, isBrokenReference); k > i && h.Message == "" && first.Message == "" {
		h.Message = j.facts[k].Headline // it says why, where the first fact says only that
	}
	h.Wordless = h.Message == "" && first.Message == "" && first.Aspect != aspectReference && first.Aspect != aspectTerminated
	h.Message = cmp.Or(h.Message, first.Message, first.Headline)
}

func isBrokenReference(f Fact) bool { return f.Aspect == aspectReference && f.Severity == model.Error }

func (j *judge) add(f Fact) {
	f.Object = j.Object
	f.More = slices.DeleteFunc(f.More, func(field model.Field) bool { return field.Value == "" })
	j.facts = append(j.facts, f)
}

func (j *judge) hasErrors() bool {
	return slices.ContainsFunc(j.facts, func(f Fact) bool { return f.Severity == model.Error })
}

// errorUnless is the severity of trouble that may have an excuse.
func errorUnless(excused bool) model.Severity {
	if excused {
		return model.Warning
	}
	return model.Error
}

// fields makes fields of keys and values in turn.
func fields(pairs ...string) (all []model.Field) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, model.Field{Key: pair[0], Value: pair[1]})
	}
	return all
}

// isNew reports whether the object was made so shortly before the collection that it need not be ready yet.
func (j *judge) isNew() bool { return j.isYoungerThan(settling) }

func (j *judge) isYoungerThan(d time.Duration) bool {
	if j.Row != nil && j.Row.HasAge {
		return j.Row.Age <= d
	}
	return j.clock.within(d, j.Created)
}

// deletion finds an object that has outlived its deletion. A pod's deletionTimestamp includes its grace period.
// Operators hold on to Secrets and ConfigMaps on purpose, and nothing waits for those to go.
func (j *judge) deletion() {
	const patience = 5 * time.Minute
	if j.Deleted.IsZero() {
		return
	}
	j.health.Status = "Terminating"
	if j.clock.within(patience, j.Deleted) {
		return
	}
	finalizers := joinSome(j.Value().Strings("metadata", "finalizers"))
	headline := "is stuck in Terminating"
	if finalizers != "" {
		headline += ", held by " + finalizers
	}
	j.add(Fact{
		Time: j.Deleted, Severity: errorUnless(j.Kind == "Secret" || j.Kind == "ConfigMap"), Aspect: aspectDeleting, Status: "Terminating", Reason: "Terminating",
		Headline: headline, More: fields("finalizers", finalizers),
	})
}

// flag notes a field of the spec that holds an object back on purpose.
func (j *judge) flag(spec objects.Value, key, reason, headline string) {
	if spec.Bool(key) {
		j.add(Fact{Severity: model.Warning, Aspect: aspectSpec, Status: "True", Reason: reason, Headline: headline})
	}
}
