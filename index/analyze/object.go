package analyze

import (
	"cmp"
	"slices"

	"braid/index"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/objects/kinds"
	"braid/index/internal/objects/listing"
	"braid/model"
)

// Object is a Kubernetes object of a bundle. Its strings are as untrusted as a log's.
type Object struct {
	Kind, Namespace, Name string
	Status                string // in a word, as kubectl's STATUS column has it
	Healthy               *bool  // nil where there is nothing to judge by
	Source                string
	Line                  int

	cluster *cluster.Cluster
	entry   *catalog.Object
}

func newObject(c *cluster.Cluster, entry *catalog.Object) (Object, bool) {
	if entry == nil {
		return Object{}, false
	}
	o := Object{entry.Kind, entry.Namespace, entry.Name, entry.Health.Status, nil, entry.Source, entry.Line, c, entry}
	if entry.Health.Judged {
		o.Healthy = new(!entry.Health.Unhealthy)
	}
	return o, true
}

func newObjects(c *cluster.Cluster, entries []*catalog.Object) []Object {
	all := make([]Object, len(entries))
	for i, entry := range entries {
		all[i], _ = newObject(c, entry)
	}
	return all
}

// ObjectOf is the object that a state record or an event is about, or else the record's pod, or else its node.
func ObjectOf(ix *index.Index, r *model.Record) (Object, bool) {
	c := clusterOf(ix)
	if kind, _ := r.Field("kind"); (r.Kind == model.KindState || r.Kind == model.KindEvent) && kind != "Pod" {
		name, _ := r.Field("name")
		return newObject(c, cmp.Or(c.Find(kind, r.Namespace, name), c.Find(kind, "", name)))
	}
	if r.Pod != "" {
		return PodObject(ix, model.Pod{Namespace: r.Namespace, Name: r.Pod, UID: r.PodUID})
	}
	return newObject(c, c.Find("Node", "", r.Node))
}

// PodObject is the object of one life of a pod. An earlier pod of the same name has none.
func PodObject(ix *index.Index, pod model.Pod) (Object, bool) {
	c := clusterOf(ix)
	entry := c.Find("Pod", pod.Namespace, pod.Name)
	if entry != nil && pod.UID != "" && entry.UID != "" && pod.UID != entry.UID && pod.UID != entry.Alias {
		entry = nil
	}
	return newObject(c, entry)
}

// Text is the object for reading: kubectl's text where the bundle has no more, and else its YAML.
func (o Object) Text(showSecrets bool) string { return listing.Text(o.entry, showSecrets) }

// YAML is the object without its managedFields. A Secret's values are hidden unless showSecrets is set.
func (o Object) YAML(showSecrets bool) string { return listing.YAML(o.entry, showSecrets) }

// JSON is the same as YAML gives, on one line.
func (o Object) JSON(showSecrets bool) []byte { return listing.JSON(o.entry, showSecrets) }

// Owner is the object's controller, if the bundle has that.
func (o Object) Owner() (Object, bool) { return newObject(o.cluster, o.cluster.Owner(o.entry)) }

// Owned is the objects that it owns. A node has its pods, and a service the pods that it selects.
func (o Object) Owned() []Object {
	owned := o.cluster.Owned(o.entry)
	switch o.Kind {
	case "Node":
		owned = slices.DeleteFunc(slices.Clone(o.cluster.OfKind("Pod")), func(pod *catalog.Object) bool { return pod.Node != o.Name })
	case "Service":
		owned = slices.Concat(owned, o.cluster.Selected(o.entry))
	}
	return newObjects(o.cluster, owned)
}

// Query selects the object's state records and events, and all the records of a node, a pod or a workload's pods.
func (o Object) Query() model.Query {
	const mostPods = 20 // beyond these a query is no longer one to read
	switch o.Kind {
	case "Pod":
		return podQuery(o.entry)
	case "Node":
		return model.Term(model.KeyNode, o.Name)
	case "Namespace":
		return model.Or(aboutQuery(o.Kind, "", o.Name), model.Term(model.KeyNamespace, o.Name))
	case "ClusterOperator": // each change of its status is an event of its operator's Deployment
		return model.Or(aboutQuery(o.Kind, "", o.Name), model.And(model.Term(model.KeyIs, "event"), model.Text("clusteroperator/"+o.Name+" ")))
	case "Event":
		e, _ := objects.DecodeEvent(objects.Copy(o.entry.Text))
		return model.And(aboutQuery(e.Kind, e.Namespace, e.Name), model.Term(model.FieldKey("reason"), e.Reason))
	}
	own, pods := aboutQuery(o.Kind, o.Namespace, o.Name), o.cluster.Pods(o.entry)
	if len(pods) == 0 {
		return own
	}
	podNames := []string{o.Namespace + "/" + o.Name + "-*"}
	if len(pods) <= mostPods {
		podNames = nil
		for _, pod := range pods {
			podNames = append(podNames, pod.FullName())
		}
	}
	return model.Or(own, model.Term(model.KeyPod, podNames...))
}

func podQuery(pod *catalog.Object) model.Query {
	return model.Pod{Namespace: pod.Namespace, Name: pod.Name, UID: cmp.Or(pod.Alias, pod.UID)}.Query()
}

// aboutQuery selects the state records and events of an object.
func aboutQuery(kind, namespace, name string) model.Query {
	q := model.And(model.Term(model.KeyIs, "state", "event"),
		model.Term(model.FieldKey("kind"), slices.Compact([]string{kind, kinds.Bare(kind)})...), model.Term(model.FieldKey("name"), name))
	if namespace != "" {
		q = model.And(q, model.Term(model.FieldKey("namespace"), namespace))
	}
	return q
}
