package pods

import (
	"cmp"
	"slices"
	"sort"
)

// namesakes are the pods that have had one name, in the order in which they opened.
type namesakes struct {
	all    []*life
	byNode map[string][]*life
}

// findMirrors relies on a static pod's name being its own: another UID with that name is its mirror's.
func (r *resolver) findMirrors() {
	for _, l := range r.lives {
		if static := r.named[l.name]; static != nil && l.mirrorOf == nil && !l.isStatic() {
			l.mirrorOf = static.at(Moment{l.first, l.Node})
		}
	}
}

// groupByName lists the pods of each name, and works out when the name passes from one to the next:
// at the last ADD before a pod is first seen. Their records overlap, so first and last times would not do.
func (r *resolver) groupByName(include func(*life) bool) {
	clear(r.named)
	for _, l := range r.lives {
		if l.name != 0 && include(l) {
			if r.named[l.name] == nil {
				r.named[l.name] = &namesakes{}
			}
			l.opened, l.added = l.first, false
			r.named[l.name].all = append(r.named[l.name].all, l)
		}
	}
	for _, add := range r.Adds {
		n := r.named[add.Name]
		if n == nil || len(n.all) == 1 {
			continue
		}
		at := r.MomentOf(add.Record)
		next := sort.Search(len(n.all), func(i int) bool { return n.all[i].first >= at.Time })
		for _, l := range n.all[next:min(len(n.all), next+maxTokens)] {
			if l.isStatic() == add.FromFile && (l.Node == at.Node || l.Node == "" || at.Node == "") {
				if !l.added || at.Time > l.opened {
					l.opened, l.added = at.Time, true
				}
				break
			}
		}
	}
	for _, n := range r.named {
		if n != nil && len(n.all) > 1 {
			n.arrange()
		}
	}
}

func (n *namesakes) arrange() {
	slices.SortStableFunc(n.all, func(a, b *life) int { return cmp.Compare(a.opened, b.opened) })
	n.byNode = map[string][]*life{}
	for _, l := range n.all {
		if l.Node != "" {
			n.byNode[l.Node] = append(n.byNode[l.Node], l)
		}
	}
}

// at returns the pod that the name means at a moment.
func (n *namesakes) at(p Moment) *life {
	lives := n.byNode[p.Node]
	if lives == nil {
		lives = n.all
	}
	later := sort.Search(len(lives), func(i int) bool { return lives[i].opened > p.Time })
	return lives[max(later-1, 0)]
}
