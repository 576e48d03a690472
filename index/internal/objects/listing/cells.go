package listing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
)

// Roles are a node's, in order.
func Roles(node *catalog.Object) (roles []string) {
	for key, value := range node.Labels() {
		if role, found := strings.CutPrefix(key, "node-role.kubernetes.io/"); found && role != "" {
			roles = append(roles, role)
		} else if key == "kubernetes.io/role" && value != "" {
			roles = append(roles, value)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(roles)))
}

// OperatorMessage is the words of an operator's worst condition, or "" if all is well.
func OperatorMessage(conditions health.Conditions) string {
	for _, bad := range [...][2]string{{"Available", "False"}, {"Degraded", "True"}, {"Progressing", "True"}} {
		if c := conditions.Get(bad[0]); c.Status == bad[1] {
			return c.Message
		}
	}
	return ""
}

// readyContainers counts sidecars too, which are init containers that never end.
func readyContainers(r *row) string {
	sidecars := Follow(r.spec, `initContainers[?(@.restartPolicy=="Always")].name`)
	ready, stated := 0, 0
	for _, c := range health.ContainersOf(r.status) {
		if !c.Init {
			stated++
		}
		if c.Ready && c.Exit == nil && (!c.Init || slices.Contains(sidecars, c.Name)) {
			ready++
		}
	}
	return fmt.Sprintf("%d/%d", ready, max(stated, r.spec.Len("containers"))+len(sidecars))
}

func restarts(r *row) string {
	var last time.Time
	total, initializing := 0, strings.HasPrefix(r.Health.Status, "Init:")
	for _, c := range health.ContainersOf(r.status) {
		if c.Init && !initializing && !c.Running {
			continue
		}
		if total += c.Restarts; c.Last != nil && c.Last.Finished.After(last) {
			last = c.Last.Finished
		}
	}
	if total == 0 || last.IsZero() {
		return strconv.Itoa(total)
	}
	return fmt.Sprintf("%d (%s ago)", total, r.since(last))
}

func readyReplicas(r *row) string {
	ready, desired := health.Replicas(r.Kind, r.spec, r.status)
	return fmt.Sprintf("%d/%d", ready, desired)
}

func selector(r *row) string {
	if s, ok := catalog.Selector(r.spec.Get("selector")); ok {
		return s.String()
	}
	return none
}

func nodeSelector(r *row) string {
	return cmp.Or(labels.Set(r.spec.Map("template", "spec", "nodeSelector")).String(), none)
}

func completions(r *row) string {
	return fmt.Sprintf("%d/%d", r.status.Int("succeeded"), max(r.spec.Int("completions"), 1))
}

func jobDuration(r *row) string {
	until := row{now: cmp.Or(r.status.Time("completionTime"), r.now)}
	return until.since(r.status.Time("startTime"))
}

func balancerAddress(r *row) string {
	return cmp.Or(r.joined("status.loadBalancer.ingress[*].ip"), r.joined("status.loadBalancer.ingress[*].hostname"))
}

func externalAddress(r *row) string {
	absent := none
	if r.spec.Str("type") == "LoadBalancer" {
		absent = "<pending>"
	}
	return cmp.Or(balancerAddress(r), r.joined("spec.externalIPs"), r.spec.Str("externalName"), absent)
}

func servicePorts(r *row) string {
	var all []string
	for port := range r.spec.Get("ports").Items {
		text := port.Str("port")
		if port.Int("nodePort") > 0 {
			text += ":" + port.Str("nodePort")
		}
		all = append(all, text+"/"+cmp.Or(port.Str("protocol"), "TCP"))
	}
	return cmp.Or(strings.Join(all, ","), none)
}

func endpoints(r *row) string {
	var all []string
	for subset := range r.value.Get("subsets").Items {
		for _, port := range Follow(subset, "ports[*].port") {
			for _, address := range Follow(subset, "addresses[*].ip") {
				all = append(all, address+":"+port)
			}
		}
	}
	return some(all)
}

func some(all []string) string {
	const most = 3
	if len(all) > most {
		return fmt.Sprintf("%s + %d more...", strings.Join(all[:most], ","), len(all)-most)
	}
	return cmp.Or(strings.Join(all, ","), none)
}

func dataKeys(r *row) string {
	n := 0
	for _, part := range [...]string{"data", "binaryData"} {
		for range r.value.Get(part).Fields {
			n++
		}
	}
	return strconv.Itoa(n)
}

func quotaUse(r *row) string {
	hard, used := r.status.Map("hard"), r.status.Map("used")
	var all []string
	for _, name := range slices.Sorted(maps.Keys(hard)) {
		all = append(all, name+": "+cmp.Or(used[name], "0")+"/"+hard[name])
	}
	return strings.Join(all, ", ")
}
