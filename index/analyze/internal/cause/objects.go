package cause

import (
	"cmp"
	"slices"

	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/names"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
	"braid/model"
)

// dependencies gives the findings about the unhealthy objects that in's objects need: a Deployment's
// pods, a Service's, an Ingress's Service, a pod's claim.
func (l *linker) dependencies(in *incident.Incident) (causes []*incident.Incident) {
	if !in.Ongoing() || in.Cause.Traced && in.Rule.Trace == rules.TraceCrash {
		return nil
	}
	needed := map[*matching.Subject]bool{}
	for _, s := range l.subjects[in][:min(len(l.subjects[in]), sampledSubjects)] {
		if s.Object == nil || !s.IsUnhealthy() && s.Object.Health.Judged {
			continue
		}
		for _, o := range l.needs(s.Object) {
			if o != nil && (o.Health.Unhealthy || !o.Health.Judged) {
				needed[l.at.SubjectOf(o)] = true
			}
		}
	}
	return l.aboutAny(func(s *matching.Subject) bool { return needed[s] })
}

// aboutAny lists the incidents that go on and have a subject which passes a test, the gravest first.
func (l *linker) aboutAny(passes func(*matching.Subject) bool) (found []*incident.Incident) {
	for _, other := range l.incidents {
		if other.Ongoing() && (!other.Rule.Fallback || other.Latest().Held) && slices.ContainsFunc(l.subjects[other], passes) {
			found = append(found, other)
		}
	}
	return found
}

// needs lists the objects that o cannot be well without. Some may be nil.
func (l *linker) needs(o *catalog.Object) []*catalog.Object {
	c := l.at.Cluster
	switch o.Kind {
	case matching.KindPod:
		return l.claimsOf(o)
	case matching.KindNode, "Namespace":
		return nil
	case "Service", "PodDisruptionBudget":
		return c.Selected(o)
	case "Endpoints":
		return []*catalog.Object{c.Find("Service", o.Namespace, o.Name)}
	case "Ingress", "Route":
		return health.Backends(c.Catalog, o)
	case "APIService":
		service := o.Value().Get("spec", "service")
		return []*catalog.Object{c.Find("Service", service.Str("namespace"), service.Str("name"))}
	case "HorizontalPodAutoscaler":
		target := o.Value().Get("spec", "scaleTargetRef")
		return []*catalog.Object{c.Find(target.Str("kind"), o.Namespace, target.Str("name"))}
	case "ResourceQuota": // the refusal says all that the quota does, and who was refused
		return slices.Concat(c.In("ReplicaSet", o.Namespace), c.In("Deployment", o.Namespace), c.In("StatefulSet", o.Namespace))
	case "ClusterVersion":
		return slices.DeleteFunc(slices.Clone(c.OfKind("ClusterOperator")), func(operator *catalog.Object) bool { return !operator.Health.Unhealthy })
	case "MachineConfigPool":
		return c.OfKind(matching.KindNode)
	}
	needed := slices.Concat(c.Owned(o), c.Pods(o))
	if len(needed) == 0 { // its replica sets were not collected, or it comes from a row that names no owner
		needed = c.Selected(o)
		for _, pod := range c.In(matching.KindPod, o.Namespace) {
			if pod.Health.Unhealthy && names.Workload(model.Pod{Name: pod.Name, Node: pod.Node}) == o.Name {
				needed = append(needed, pod)
			}
		}
	}
	return needed
}

// claimsOf lists a waiting pod's claims. A row of kubectl get does not name them, so then it is every claim of the namespace.
func (l *linker) claimsOf(pod *catalog.Object) (claims []*catalog.Object) {
	const kind = "PersistentVolumeClaim"
	if pod.Health.Phase != "Pending" {
		return nil
	}
	volumes := pod.Value().Get("spec", "volumes")
	if pod.Partial && !volumes.Has() && pod.Node == "" {
		return l.at.Cluster.In(kind, pod.Namespace)
	}
	for volume := range volumes.Items {
		name := cmp.Or(volume.Str("persistentVolumeClaim", "claimName"), pod.Name+"-"+volume.Str("name"))
		claims = append(claims, l.at.Cluster.Find(kind, pod.Namespace, name))
	}
	return claims
}

// operators gives, for an operator, the findings about those that the rules say it needs.
func (l *linker) operators(in *incident.Incident) (causes []*incident.Incident) {
	const kind = "ClusterOperator"
	for _, s := range l.subjects[in] {
		if s.Kind == kind {
			for _, name := range l.set.Operators[s.Name] {
				causes = append(causes, l.about[l.at.SubjectNamed(kind, "", name)]...)
			}
		}
	}
	return causes
}

// namespaces gives, for an operator, the findings in the namespaces that it says are its own; and for an alert, those that its labels point to.
func (l *linker) namespaces(in *incident.Incident) []*incident.Incident {
	own := map[string]bool{}
	for _, s := range l.subjects[in] {
		switch {
		case s.Kind == "Alert":
			h := l.at.Index.Header(in.Latest().LastRow())
			if h.Pod >= 0 || h.Node != "" {
				return l.aboutAny(func(s *matching.Subject) bool {
					return s.Kind == matching.KindPod && s.Name == l.at.PodOf(h).Name || s.Kind == matching.KindNode && s.Name == h.Node
				})
			}
			own[s.Namespace] = true
		case s.Kind == "ClusterOperator" && s.Object != nil:
			own["openshift-"+s.Name], own["openshift-"+s.Name+"-operator"] = true, true
			for related := range s.Object.StatusValue().Get("relatedObjects").Items {
				if related.Str("resource") == "namespaces" {
					own[related.Str("name")] = true
				}
			}
		}
	}
	delete(own, "")
	if len(own) == 0 {
		return nil
	}
	return l.aboutAny(func(s *matching.Subject) bool { return s.IsUnhealthy() && own[s.Namespace] && s.Kind != "Alert" })
}
