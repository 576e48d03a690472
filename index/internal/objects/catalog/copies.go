package catalog

import (
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/objects"
	"braid/index/internal/objects/kinds"
)

func compareNames(a, b *Object) int {
	return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
}

// distinct sorts objects, and keeps the best copy of each.
func distinct(found []*Object) []*Object {
	adoptNamespaces(found)
	slices.SortFunc(found, func(a, b *Object) int {
		if order := cmp.Or(compareNames(a, b), compareInstances(a, b)); order != 0 {
			return order
		}
		return compareCopies(a, b)
	})
	var kept []*Object
	for _, o := range found {
		last := len(kept) - 1
		if last < 0 || compareNames(kept[last], o) != 0 || compareInstances(kept[last], o) != 0 {
			kept = append(kept, o)
		} else if best := kept[last]; best.Partial && best.Row == nil {
			best.Row = o.Row
		}
	}
	return kept
}

// compareInstances tells apart namesakes: two groups' custom kinds, and the instances of one alert.
func compareInstances(a, b *Object) int {
	if a.Group == kinds.Reported {
		return strings.Compare(a.UID, b.UID)
	}
	return strings.Compare(a.Group, b.Group)
}

// compareCopies puts first the copy that says most, and of those the latest.
func compareCopies(a, b *Object) int {
	return cmp.Or(cmp.Compare(b.detail(), a.detail()), b.Created.Compare(a.Created), cmp.Compare(b.Revision, a.Revision),
		cmp.Compare(len(b.cells()), len(a.cells())), strings.Compare(a.Source, b.Source), cmp.Compare(b.Offset, a.Offset))
}

// detail ranks a manifest, which was never in a cluster, below kubectl's text, and that below the object itself.
func (o *Object) detail() int {
	switch {
	case o.Row != nil:
		return 1
	case o.Partial:
		return 2
	case o.UID == "" && o.Status.End == 0:
		return 0
	}
	return 3
}

func (o *Object) cells() []objects.Cell {
	if o.Row == nil {
		return nil
	}
	return o.Row.Cells
}

// adoptNamespaces gives a row that was printed without its namespace that of its only namesake.
func adoptNamespaces(found []*Object) {
	type name struct{ kind, name string }
	homeless := map[name][]*Object{}
	for _, o := range found {
		if o.Partial && o.Namespace == "" {
			homeless[name{o.Kind, o.Name}] = append(homeless[name{o.Kind, o.Name}], o)
		}
	}
	homes := map[name]string{}
	for _, o := range found {
		key := name{o.Kind, o.Name}
		if o.Namespace == "" || homeless[key] == nil {
			continue
		}
		if home := homes[key]; home != "" && home != o.Namespace {
			delete(homeless, key)
		}
		homes[key] = o.Namespace
	}
	for key, rows := range homeless {
		for _, o := range rows {
			o.Namespace = homes[key]
		}
	}
}
