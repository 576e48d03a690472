package analyze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
)

// ObjectChange is an object whose health or version is not what it was in a baseline.
type ObjectChange struct {
	Object                   // for ChangeResolved the baseline's, and else the bundle's
	Change        ChangeKind // ChangeNew, ChangeWorse or ChangeResolved of its health, or ChangeVersion
	Before, After string     // its reason for being unhealthy, "healthy", "absent" or "not collected"; or its version
}

// CompareObjects lists what became unhealthy, then what recovered, then what changed its version.
// A pod stands for the pods of its workload, since their names change.
func CompareObjects(baseline, ix *index.Index) (changes []ObjectChange) {
	before, after := censusOf(baseline), censusOf(ix)
	for _, p := range problems(after.Cluster) {
		key := after.keyOf(p.entry)
		if was, is := before.unhealthy[key], after.unhealthy[key]; len(was) == 0 {
			changes = append(changes, ObjectChange{p.Object, ChangeNew, before.describe(key), p.Reason})
		} else if len(is) > len(was) {
			changes = append(changes, ObjectChange{p.Object, ChangeWorse, countPods(was), countPods(is)})
		}
	}
	for _, p := range problems(before.Cluster) {
		key := before.keyOf(p.entry)
		if now := after.describe(key); len(after.unhealthy[key]) == 0 && now != notCollected {
			changes = append(changes, ObjectChange{p.Object, ChangeResolved, p.Reason, now})
		}
	}
	for _, kind := range []string{"ClusterVersion", "Node", "ClusterOperator", "Deployment", "StatefulSet", "DaemonSet", "CronJob"} {
		for _, entry := range after.OfKind(kind) {
			old := before.Find(kind, entry.Namespace, entry.Name)
			if old == nil {
				continue
			}
			if was, is := differing(before.versionsOf(old), after.versionsOf(entry)); was != "" && is != "" {
				o, _ := newObject(after.Cluster, entry)
				changes = append(changes, ObjectChange{o, ChangeVersion, was, is})
			}
		}
	}
	return changes
}

const notCollected = "not collected"

// objectKey names an object in any bundle. A pod with an owner has its workload's kind and name.
type objectKey struct{ kind, namespace, ownerKind, name string }

// census is a bundle's objects by key.
type census struct {
	*cluster.Cluster
	healthy   map[objectKey]bool // false where one is there, with nothing to judge it by
	unhealthy map[objectKey][]*catalog.Object
}

func censusOf(ix *index.Index) census {
	c := census{clusterOf(ix), map[objectKey]bool{}, map[objectKey][]*catalog.Object{}}
	for _, o := range c.All() {
		if key := c.keyOf(o); o.Health.Unhealthy {
			c.unhealthy[key] = append(c.unhealthy[key], o)
		} else {
			c.healthy[key] = c.healthy[key] || o.Health.Judged
		}
	}
	return c
}

func (c census) keyOf(o *catalog.Object) objectKey {
	workload := c.Workload(o)
	return objectKey{o.Kind, o.Namespace, workload.Kind, workload.Name}
}

// describe is for a key that no unhealthy object has.
func (c census) describe(key objectKey) string {
	inNamespace := func(o *catalog.Object) bool { return o.Namespace == key.namespace }
	switch judged, present := c.healthy[key]; {
	case judged:
		return "healthy"
	case present:
		return "no trouble stated"
	case c.Collected(key.kind, key.namespace) || slices.ContainsFunc(c.OfKind(key.kind), inNamespace):
		return "absent"
	}
	return notCollected
}

func countPods(unhealthy []*catalog.Object) string {
	return fmt.Sprintf("%s ×%d", unhealthy[0].Health.Reason, len(unhealthy))
}

// versionsOf is a release, a kubelet's version, or a workload's images.
func (c census) versionsOf(o *catalog.Object) (versions []string) {
	switch o.Kind {
	case "ClusterVersion":
		return []string{c.Version}
	case "Node":
		return []string{o.StatusValue().Str("nodeInfo", "kubeletVersion")}
	case "ClusterOperator":
		for v := range o.StatusValue().Get("versions").Items {
			if v.Str("name") == "operator" {
				versions = append(versions, v.Str("version"))
			}
		}
		return versions
	}
	spec := o.Value().Get("spec")
	if o.Kind == "CronJob" {
		spec = spec.Get("jobTemplate", "spec")
	}
	for container := range spec.Get("template", "spec", "containers").Items {
		versions = append(versions, container.Str("image"))
	}
	return versions
}

// differing returns what only one of two lists of versions has. Images lose their registry unless that is the difference.
func differing(before, after []string) (was, is string) {
	only := func(these, others []string, name func(string) string) string {
		var names []string
		for _, version := range these {
			if !slices.Contains(others, version) && !slices.Contains(names, name(version)) {
				names = append(names, name(version))
			}
		}
		return strings.Join(names, ", ")
	}
	if was, is = only(before, after, shortImage), only(after, before, shortImage); was != is {
		return was, is
	}
	return only(before, after, strings.Clone), only(after, before, strings.Clone)
}

func shortImage(image string) string {
	const digestDigits = 12
	name, digest, pinned := strings.Cut(image[strings.LastIndexByte(image, '/')+1:], "@sha256:")
	if pinned {
		return name + "@" + digest[:min(len(digest), digestDigits)]
	}
	return cmp.Or(name, image)
}
