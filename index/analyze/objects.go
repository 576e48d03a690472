package analyze

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"braid/index"
	"braid/index/internal/columns"
	"braid/index/internal/names"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/objects/listing"
)

func clusterOf(ix *index.Index) *cluster.Cluster { return (*columns.Handle)(ix).Table().Cluster }

// KindCount is how many objects of a kind a bundle holds.
type KindCount struct {
	Kind             string // valid in an ObjectFilter
	Count, Unhealthy int
}

// Kinds counts the objects of each kind, in order of kind. Events are left to the timeline.
func Kinds(ix *index.Index) []KindCount {
	c := clusterOf(ix)
	var counts []KindCount
	for _, kind := range listing.Kinds(c) {
		count := KindCount{Kind: kind.String()}
		for _, o := range kind.Objects(c) {
			if count.Count++; o.Health.Unhealthy {
				count.Unhealthy++
			}
		}
		counts = append(counts, count)
	}
	return counts
}

// ObjectFilter chooses objects. An empty field chooses all.
type ObjectFilter struct {
	Kinds           string // as kubectl spells them, with commas between
	Name, Namespace string // "*" stands for any text
	Selector        string // of labels, as kubectl's -l
	Node            string // a node, and the pods on it
	Unhealthy       bool
}

// ObjectTable is the objects of one kind, with the columns of kubectl get.
type ObjectTable struct {
	Kind       string
	Collected  bool // the bundle has objects of the kind, or shows that there were none
	Namespaced bool
	Columns    []string
	Narrow     int      // how many of the columns come before those of -o wide
	Objects    []Object // by namespace and name

	layout *listing.Layout
}

// Cells decodes the row of Objects[i].
func (t ObjectTable) Cells(i int) []string { return t.layout.Cells(t.Objects[i].entry) }

// ListObjects gives a table for each kind that the filter names, or without any for each kind of which it leaves an object.
// A kind or a selector that it cannot read is an *index.UsageError.
func ListObjects(ctx context.Context, ix *index.Index, filter ObjectFilter) ([]ObjectTable, error) {
	c := clusterOf(ix)
	chooses, err := filter.compile(ix)
	kinds := listing.Kinds(c)
	if err == nil && filter.Kinds != "" {
		kinds, err = listing.Resolve(c, filter.Kinds)
	}
	if err != nil {
		return nil, &index.UsageError{Err: err}
	}
	var tables []ObjectTable
	for _, kind := range kinds {
		all := kind.Objects(c)
		chosen := slices.DeleteFunc(slices.Clone(all), func(o *catalog.Object) bool { return ctx.Err() != nil || !chooses(o) })
		if len(chosen) == 0 && filter.Kinds == "" {
			continue
		}
		if kind.Name == "Event" {
			sortByLastSeen(chosen)
		}
		layout := listing.LayoutOf(c, kind, all)
		tables = append(tables, ObjectTable{
			Kind: kind.String(), Collected: len(all) > 0 || c.Lists(kind.Name), Columns: layout.Headers, Narrow: layout.Narrow, layout: layout,
			Namespaced: slices.ContainsFunc(all, func(o *catalog.Object) bool { return o.Namespace != "" }), Objects: newObjects(c, chosen),
		})
	}
	return tables, ctx.Err()
}

func sortByLastSeen(events []*catalog.Object) {
	seen := make(map[*catalog.Object]int64, len(events))
	for _, o := range events {
		e, _ := objects.DecodeEvent(objects.Copy(o.Text))
		seen[o] = e.Time.Unix()
	}
	slices.SortStableFunc(events, func(a, b *catalog.Object) int { return int(seen[a] - seen[b]) })
}

func (f ObjectFilter) compile(ix *index.Index) (func(*catalog.Object) bool, error) {
	selector, err := labels.Parse(f.Selector)
	if err != nil {
		return nil, fmt.Errorf("the selector %q: %w", f.Selector, err)
	}
	var nodes []string
	if f.Node != "" {
		nodes = names.MatchNodes(f.Node, nodeNames(clusterOf(ix)))
	}
	name, namespace := names.NewGlob(f.Name), names.NewGlob(f.Namespace)
	return func(o *catalog.Object) bool {
		return (!f.Unhealthy || o.Health.Unhealthy) && (f.Name == "" || name.Match(o.Name)) &&
			(f.Namespace == "" || namespace.Match(o.Namespace) || o.Namespace == "" && f.Kinds != "") &&
			(f.Node == "" || slices.Contains(nodes, o.Node) || o.Kind == "Node" && slices.Contains(nodes, o.Name)) &&
			(selector.Empty() || selector.Matches(o.Labels()))
	}, nil
}

func nodeNames(c *cluster.Cluster) (all []string) {
	for _, node := range c.OfKind("Node") {
		all = append(all, node.Name)
	}
	for _, pod := range c.OfKind("Pod") {
		if pod.Node != "" {
			all = append(all, pod.Node)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
