package catalog

import (
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"braid/index/internal/objects"
)

// Labels decodes an object's labels.
func (o *Object) Labels() labels.Set { return o.Value().Map("metadata", "labels") }

// Selector reads a selector in either form: a plain map, or matchLabels and matchExpressions. It fails for one that is empty or invalid.
func Selector(v objects.Value) (labels.Selector, bool) {
	pairs := v.Map()
	if v.Has("matchLabels") || v.Has("matchExpressions") {
		pairs = v.Map("matchLabels")
	}
	selector := labels.SelectorFromValidatedSet(pairs)
	for expression := range v.Get("matchExpressions").Items {
		operator := selection.Operator(strings.ToLower(expression.Str("operator")))
		if operator == "doesnotexist" {
			operator = selection.DoesNotExist
		}
		requirement, err := labels.NewRequirement(expression.Str("key"), operator, expression.Strings("values"))
		if err != nil {
			return nil, false
		}
		selector = selector.Add(*requirement)
	}
	return selector, !selector.Empty()
}

// LabelledPod is a pod with its labels decoded.
type LabelledPod struct {
	*Object
	Labels labels.Set
}

// labelIndex is the pods of a namespace, so that each of many services need not look at each of many pods.
type labelIndex struct {
	all    []LabelledPod
	byPair map[[2]string][]LabelledPod
}

func (c *Catalog) labelIndex(namespace string) labelIndex {
	index, _ := c.labels.LoadOrStore(namespace, sync.OnceValue(func() labelIndex {
		index := labelIndex{byPair: map[[2]string][]LabelledPod{}}
		for _, o := range c.In("Pod", namespace) {
			pod := LabelledPod{o, o.Labels()}
			index.all = append(index.all, pod)
			for key, value := range pod.Labels {
				index.byPair[[2]string{key, value}] = append(index.byPair[[2]string{key, value}], pod)
			}
		}
		return index
	}))
	return index.(func() labelIndex)()
}

// LabelledPods is the pods of a namespace. The caller must not change it.
func (c *Catalog) LabelledPods(namespace string) []LabelledPod { return c.labelIndex(namespace).all }

// Selected is the pods that the spec.selector of a service, a workload or a disruption budget selects.
func (c *Catalog) Selected(o *Object) (pods []*Object) {
	selector, ok := Selector(o.Value().Get("spec", "selector"))
	if !ok {
		return nil
	}
	index := c.labelIndex(o.Namespace)
	candidates := index.all
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		value, exact := selector.RequiresExactMatch(r.Key())
		if having := index.byPair[[2]string{r.Key(), value}]; exact && len(having) < len(candidates) {
			candidates = having
		}
	}
	for _, pod := range candidates {
		if selector.Matches(pod.Labels) {
			pods = append(pods, pod.Object)
		}
	}
	return pods
}
