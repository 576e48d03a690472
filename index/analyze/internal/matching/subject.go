package matching

import (
	"slices"
	"strings"

	"braid/index/analyze/internal/rules"
	"braid/index/internal/names"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/kinds"
	"braid/model"
)

// Subject is the object that a record is about. A session has one for each object, so they compare by address.
type Subject struct {
	Kind, Namespace, Name string
	Object                *catalog.Object // nil unless it was collected
	Gone                  bool            // the bundle shows that it no longer existed
}

// The kinds that the analysis treats in a way of their own.
const (
	KindPod  = "Pod"
	KindNode = "Node"
)

// IsWell reports whether the object was healthy when it was collected. s may be nil.
func (s *Subject) IsWell() bool {
	return s != nil && s.Object != nil && s.Object.Health.Judged && !s.Object.Health.Unhealthy
}

// IsUnhealthy reports whether the object was in trouble when it was collected. s may be nil.
func (s *Subject) IsUnhealthy() bool { return s != nil && s.Object != nil && s.Object.Health.Unhealthy }

// FullName is "namespace/name", or the name alone.
func (s *Subject) FullName() string { return strings.TrimPrefix(s.Namespace+"/"+s.Name, "/") }

// HasJudgedObjects reports whether the bundle says how the cluster's pods or nodes were at collection.
func (s *Session) HasJudgedObjects() bool {
	return slices.ContainsFunc(s.Cluster.All(), func(o *catalog.Object) bool { return o.Health.Judged })
}

type subjectKey struct{ kind, namespace, name, uid string }

// SubjectNamed returns the subject with that kind and name.
func (s *Session) SubjectNamed(kind, namespace, name string) *Subject {
	return s.subject(subjectKey{kind: kind, namespace: namespace, name: name})
}

// SubjectOf returns the subject for an object of the catalogue, or nil for nil.
func (s *Session) SubjectOf(o *catalog.Object) *Subject {
	if o == nil {
		return nil
	}
	return s.SubjectNamed(o.Kind, o.Namespace, o.Name)
}

func (s *Session) subject(key subjectKey) *Subject {
	if kind, ok := kinds.Lookup(key.kind); ok && !kind.Namespaced {
		key.namespace = "" // events about a node are kept in "default"
	}
	if known, ok := s.subjects.Load(key); ok {
		return known.(*Subject)
	}
	key = subjectKey{strings.Clone(key.kind), strings.Clone(key.namespace), strings.Clone(key.name), key.uid}
	subject := &Subject{Kind: key.kind, Namespace: key.namespace, Name: key.name, Gone: key.uid != ""}
	if !subject.Gone {
		subject.Object, subject.Gone = s.Cluster.Find(key.kind, key.namespace, key.name), s.Cluster.Missing(key.kind, key.namespace, key.name)
	}
	known, _ := s.subjects.LoadOrStore(key, subject)
	return known.(*Subject)
}

// PodSubject returns the subject for an index into Index.Pods. It is nil for a pod whose name is not known.
func (s *Session) PodSubject(pod int) *Subject { return s.subjectsByPod()[pod] }

// podSubjects gives each pod of the index its subject. An earlier pod of the same name is gone.
func (s *Session) podSubjects() []*Subject {
	subjects := make([]*Subject, len(s.Index.Pods()))
	for i, pod := range s.Index.Pods() {
		key := subjectKey{kind: KindPod, namespace: pod.Namespace, name: pod.Name}
		now := s.Cluster.Find(KindPod, pod.Namespace, pod.Name)
		if now != nil && now.UID != "" && pod.UID != "" && s.Cluster.ByUID(pod.UID) != now && !slices.Contains(pod.Aliases, now.UID) {
			key.uid = pod.UID
		}
		if pod.Name != "" {
			subjects[i] = s.subject(key)
		}
	}
	return subjects
}

// Subject is the pod of the cursor's record, or the object of an event or a state record. It can be nil.
func (c *Cursor) Subject() *Subject {
	h := c.Header()
	if h.Kind == model.KindEvent || h.Kind == model.KindState {
		if kind, name := c.Field("kind"), c.Field("name"); kind != "" && name != "" && (kind != KindPod || h.Pod < 0) {
			return c.SubjectNamed(kind, c.Field("namespace"), name)
		}
	}
	if pod, ok := c.PodSpokenOf(); ok {
		return c.SubjectNamed(KindPod, pod.Namespace, pod.Name)
	}
	if h.Pod < 0 {
		return nil
	}
	return c.PodSubject(h.Pod)
}

// PodSpokenOf returns the pod that the scheduler or the controller manager reports on in its own log.
// The index gives such a record to its writer, but the trouble is the other's.
func (c *Cursor) PodSpokenOf() (model.Pod, bool) {
	h := c.Header()
	if !h.OwnLog || h.Component != "kube-scheduler" && h.Component != "kube-controller-manager" {
		return model.Pod{}, false
	}
	named := c.Field("pod")
	if c.Field("kind") == KindPod {
		named = c.Field("object")
	}
	namespace, name, ok := strings.Cut(named, "/")
	return model.Pod{Namespace: namespace, Name: name}, ok && !strings.ContainsAny(named, `{" `)
}

// subjectFor is Subject, unless the rule says what it is about.
func (c *Cursor) subjectFor(rule *rules.Finding) *Subject {
	if rule.About == "" || len(rule.Per) == 0 {
		return c.Subject()
	}
	v := rule.Values[rule.Per[0]]
	name := c.Text(v)
	if v.Name == rules.ValueNode {
		name = c.Node(v)
	}
	if name == "" {
		return nil
	}
	namespace, name, qualified := strings.Cut(name, "/")
	if !qualified {
		namespace, name = c.Record().Namespace, namespace
	}
	subject := c.SubjectNamed(rule.About, namespace, name)
	if subject.Gone && rule.About == KindNode && c.Header().Kind == model.KindLog {
		return nil // a journal names its host, which need not be spelt like the Node
	}
	return subject
}

// Controller names a subject without what differs between replicas or revisions: "Deployment shop/cart" for its ReplicaSet.
func (s *Session) Controller(subject *Subject) string {
	switch {
	case subject == nil:
		return ""
	case subject.Kind == KindNode:
		return "Node " + s.Index.ShortNode(subject.Name)
	case subject.Kind == KindPod:
		pod := model.Pod{Namespace: subject.Namespace, Name: subject.Name}
		if subject.Object != nil {
			pod.Node = subject.Object.Node
		}
		pod.Name = names.Workload(pod)
		return pod.FullName()
	case subject.Kind == "ClusterOperator":
		return "Operator " + subject.Name
	case subject.Object == nil:
		return subject.Kind + " " + subject.FullName()
	}
	top := s.Cluster.Workload(subject.Object)
	return top.Kind + " " + strings.TrimPrefix(subject.Namespace+"/"+top.Name, "/")
}
