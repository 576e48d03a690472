package health

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"braid/index/internal/objects/catalog"
	"braid/model"
	"braid/model/figure"
)

// service checks a service against the pods that it selects. Healthy clusters have services for things that are
// switched off, so one without pods is an error only where something depends on it or its pods seem to be there.
func (j *judge) service() {
	spec := j.Value().Get("spec")
	selector, selects := catalog.Selector(spec.Get("selector"))
	if !selects || spec.Str("type") == "ExternalName" || j.UID == "" && !j.Partial && j.Status.End == 0 && len(j.catalog.In("Pod", j.Namespace)) == 0 {
		return
	}
	pods := slices.DeleteFunc(j.catalog.Selected(j.Object), func(pod *catalog.Object) bool {
		return pod.Health.Phase == "Succeeded" || pod.Health.Phase == "Failed" || !pod.Health.Judged
	})
	addresses, hasEndpoints := j.addresses()
	ready := slices.IndexFunc(pods, func(pod *catalog.Object) bool { return pod.Health.Ready })
	j.health.Judged = len(pods) > 0 || addresses > 0
	switch {
	case ready >= 0:
		j.targetPorts(spec, pods)
	case addresses > 0:
	case len(pods) > 0 && !spec.Bool("publishNotReadyAddresses"):
		troubled := slices.ContainsFunc(pods, func(pod *catalog.Object) bool { return pod.Health.Unhealthy })
		j.broken(errorUnless(!troubled), "NoReadyPods", "Pod/"+pods[0].Name, "selects "+figure.Plural(len(pods), "pod")+", and none is ready")
	case len(pods) == 0 && (hasEndpoints || j.knowsAllLabels()):
		j.selectsNothing(spec.Map("selector"), selector)
	}
}

// addresses counts a service's ready endpoints, and reports whether those were collected.
func (j *judge) addresses() (n int, known bool) {
	endpoints := j.catalog.Find("Endpoints", j.Namespace, j.Name)
	if endpoints == nil {
		return 0, false
	}
	for subset := range endpoints.Value().Get("subsets").Items {
		n += subset.Len("addresses")
	}
	return n, true
}

func (j *judge) knowsAllLabels() bool {
	return j.catalog.Collected("Pod", j.Namespace) && !slices.ContainsFunc(j.catalog.In("Pod", j.Namespace), func(pod *catalog.Object) bool {
		return pod.Partial && pod.Printed.Row && Cell(pod.Row, "LABELS") == ""
	})
}

func (j *judge) selectsNothing(pairs labels.Set, selector labels.Selector) {
	headline := "selects no pod with " + selector.String()
	if workload := j.workloadFor(selector); workload != nil {
		// The workload says whether it should have pods. One that is scaled to zero matters only if requests still come.
		if v := workload.Value(); v.Int("spec", "replicas") > 0 || j.backends()[backend{j.Namespace, j.Name}] {
			j.broken(model.Warning, "NoPodsSelected", workload.Kind+"/"+workload.Name, headline+": the "+workload.Kind+" "+workload.Name+" has none")
		}
		return
	}
	if pod, has := j.nearMiss(pairs); pod != nil {
		j.broken(errorUnless(j.isInWellOperator()), "NoPodsSelected", "Pod/"+pod.Name, headline+"; the pod "+pod.Name+" has "+has.String(), "selector", selector.String())
		return
	}
	needed := j.backends()[backend{j.Namespace, j.Name}]
	j.broken(errorUnless(!needed || j.isNew() || j.isInWellOperator()), "NoPodsSelected", "", headline, "selector", selector.String())
}

func (j *judge) workloadFor(selector labels.Selector) *catalog.Object {
	for _, kind := range [...]string{"Deployment", "StatefulSet", "DaemonSet", "DeploymentConfig"} {
		for _, workload := range j.catalog.In(kind, j.Namespace) {
			if selector.Matches(labels.Set(workload.Value().Map("spec", "template", "metadata", "labels"))) {
				return workload
			}
		}
	}
	return nil
}

// nearMiss finds the pod that a service was probably meant for: no service selects it, and it bears the service's
// name or has labels that are a slip away from the selector. It gives the labels to compare.
func (j *judge) nearMiss(pairs labels.Set) (*catalog.Object, labels.Set) {
	for _, pod := range j.unserved(j.Namespace) {
		has, alike := labels.Set{}, 0
		for key, want := range pairs {
			if value, found := pod.Labels[key]; found {
				has[key] = value
			}
			if isSlip(has[key], want) {
				alike++
			}
		}
		namesake := strings.HasPrefix(pod.Name, j.Name) && j.catalog.Workload(pod.Object).Name == j.Name
		if namesake && len(has) == 0 {
			has = maps.Clone(pod.Labels)
			delete(has, "pod-template-hash")
		}
		if namesake || alike == len(pairs) {
			return pod.Object, has
		}
	}
	return nil, nil
}

// unserved gives the running pods of a namespace that have labels, and which no service selects.
func (s *shared) unserved(namespace string) []catalog.LabelledPod {
	find, _ := s.unservedPods.LoadOrStore(namespace, sync.OnceValue(func() []catalog.LabelledPod {
		served := map[*catalog.Object]bool{}
		for _, service := range s.catalog.In("Service", namespace) {
			for _, pod := range s.catalog.Selected(service) {
				served[pod] = true
			}
		}
		return slices.DeleteFunc(slices.Clone(s.catalog.LabelledPods(namespace)), func(pod catalog.LabelledPod) bool {
			return served[pod.Object] || pod.Health.Phase != "Running" || len(pod.Labels) == 0
		})
	}))
	return find.(func() []catalog.LabelledPod)()
}

// isSlip reports whether two labels' values differ by a letter or two, or by a suffix that one has.
func isSlip(a, b string) bool {
	const slip = 2
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return a != "" && (start == min(len(a), len(b)) || start+end >= max(len(a), len(b))-slip && start+end >= slip)
}

// backend is a service to which something sends requests.
type backend struct{ namespace, name string }

func (s *shared) findBackends() map[backend]bool {
	found := map[backend]bool{}
	for _, o := range slices.Concat(s.catalog.OfKind("Ingress"), s.catalog.OfKind("Route")) {
		for _, to := range destinations(o.Value().Get("spec")) {
			found[backend{o.Namespace, to.service}] = true
		}
	}
	for _, o := range slices.Concat(s.catalog.OfKind("ValidatingWebhookConfiguration"), s.catalog.OfKind("MutatingWebhookConfiguration")) {
		for hook := range o.Value().Get("webhooks").Items {
			if service := hook.Get("clientConfig", "service"); cmp.Or(hook.Str("failurePolicy"), "Fail") == "Fail" {
				found[backend{service.Str("namespace"), service.Str("name")}] = true
			}
		}
	}
	return found
}
