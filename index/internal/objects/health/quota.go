package health

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"braid/index/internal/objects/catalog"
)

// quota finds a resource that is used up. That is an error only while some workload of the namespace lacks pods for it.
func (j *judge) quota() {
	status := j.StatusValue()
	hard, used := status.Map("hard"), status.Map("used")
	j.health.Judged = len(hard) > 0
	for _, name := range slices.Sorted(maps.Keys(hard)) {
		limit, isLimit := Quantity(hard[name])
		use, isUse := Quantity(used[name])
		if !isLimit || !isUse {
			continue
		}
		full := !limit.IsZero() && use.Cmp(limit) >= 0
		refuses := j.refuses(name)
		if full || refuses {
			j.broken(errorUnless(!refuses), "QuotaExhausted", "", "has used "+used[name]+" of its "+hard[name]+" "+name, "resource", name)
		}
	}
}

// refuses reports whether a workload that is unhealthy was refused a pod by this quota, for want of a resource.
func (j *judge) refuses(name string) bool {
	blames := func(words string) bool {
		_, limited, found := strings.Cut(words, "exceeded quota: "+j.Name+",")
		return found && (strings.Contains(limited, " "+name+"=") || strings.Contains(limited, ","+name+"="))
	}
	isRefused := func(workload *catalog.Object) bool {
		if blames(workload.Health.Message) {
			return true
		}
		if workload.Health.Judged && !workload.Health.Unhealthy {
			return false
		}
		warning, _ := j.catalog.LastWarning(workload)
		return blames(warning.Message)
	}
	return slices.ContainsFunc([]string{"ReplicaSet", "Deployment", "StatefulSet", "DaemonSet", "ReplicationController"}, func(kind string) bool {
		return slices.ContainsFunc(j.catalog.In(kind, j.Namespace), isRefused)
	})
}

// Quantity reads one such as 500m or 2Gi. It refuses a long exponent, which the library would take for ever to compare.
func Quantity(text string) (resource.Quantity, bool) {
	if i := strings.IndexAny(text, "eE"); i >= 0 && len(text)-i > len("e-18") {
		return resource.Quantity{}, false
	}
	q, err := resource.ParseQuantity(text)
	return q, err == nil
}
