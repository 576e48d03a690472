package catalog

import "strings"

// longestChain bounds a walk over owners, which a damaged bundle can make a circle.
const longestChain = 8

// madeBy is the kinds that name their objects after themselves, with a suffix.
var madeBy = map[string][]string{
	"Pod":        {"ReplicaSet", "StatefulSet", "DaemonSet", "Job", "ReplicationController"},
	"ReplicaSet": {"Deployment"},
	"Job":        {"CronJob"},
}

// Owner is the controller of an object, or else its first owner. It is nil if that was not collected.
func (c *Catalog) Owner(o *Object) *Object {
	for _, ref := range o.Owners {
		for _, namespace := range [...]string{o.Namespace, ""} {
			owner := c.Find(ref.Kind, namespace, ref.Name)
			if owner != nil && owner != o && (ref.UID == "" || owner.UID == "" || ref.UID == owner.UID) {
				return owner
			}
		}
	}
	if o.Partial && o.Printed.Row { // a row names no owner
		for _, kind := range madeBy[o.Kind] {
			if owner := c.Find(kind, o.Namespace, withoutSuffix(o.Name)); owner != nil {
				return owner
			}
		}
		if o.Kind == "Pod" {
			return c.Find("Deployment", o.Namespace, withoutSuffix(withoutSuffix(o.Name)))
		}
	}
	return nil
}

func withoutSuffix(name string) string { return name[:max(strings.LastIndexByte(name, '-'), 0)] }

// Owned is the objects of which o is the Owner.
func (c *Catalog) Owned(o *Object) []*Object { return c.owned()[o] }

func (c *Catalog) indexOwned() map[*Object][]*Object {
	owned := map[*Object][]*Object{}
	for _, o := range c.all {
		if owner := c.Owner(o); owner != nil {
			owned[owner] = append(owned[owner], o)
		}
	}
	return owned
}

// Pods is the pods that a workload owns, directly or through its replica sets or jobs.
func (c *Catalog) Pods(workload *Object) (pods []*Object) {
	for _, child := range c.Owned(workload) {
		if child.Kind == "Pod" {
			pods = append(pods, child)
			continue
		}
		for _, grandchild := range c.Owned(child) {
			if grandchild.Kind == "Pod" {
				pods = append(pods, grandchild)
			}
		}
	}
	return pods
}

// Workload is the Deployment, CronJob or the like that an object belongs to, even if that was not collected.
// It is the object itself where it has no controller. A node is not the workload of its static pods.
func (c *Catalog) Workload(o *Object) Ref {
	for range longestChain {
		if _, isMade := madeBy[o.Kind]; !isMade && o.Kind != "ReplicationController" {
			break
		}
		if len(o.Owners) > 0 && (o.Owners[0].Kind == "Node" || o.Owners[0].Kind == "ConfigMap") {
			break
		}
		owner := c.Owner(o)
		if owner == nil {
			return o.statedWorkload()
		}
		o = owner
	}
	return Ref{Kind: o.Kind, Name: o.Name, UID: o.UID}
}

// statedWorkload is for an object whose owner was not collected. A Deployment's pods have a label that ends their ReplicaSet's name.
func (o *Object) statedWorkload() Ref {
	if len(o.Owners) == 0 {
		return Ref{Kind: o.Kind, Name: o.Name, UID: o.UID}
	}
	ref := o.Owners[0]
	if ref.Kind == "ReplicaSet" {
		hash := o.Value().Str("metadata", "labels", "pod-template-hash")
		if name, found := strings.CutSuffix(ref.Name, "-"+hash); found {
			return Ref{Kind: "Deployment", Name: name}
		}
	}
	return ref
}
