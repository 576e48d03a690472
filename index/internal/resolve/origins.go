package resolve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/ingest"
	"braid/index/internal/names"
)

// resolveOrigins fills what the lines left open from their sources, and gives each node one name.
func (r *resolver) resolveOrigins() {
	var seen []string
	r.Origins = make([]columns.Origin, len(r.parsed.Origins))
	for i, parsed := range r.parsed.Origins {
		o := &r.Origins[i]
		o.Origin, o.Source = *parsed, r.byID[parsed.SourceID]
		o.First, o.Last = math.MaxInt64, math.MinInt64
		if o.Exported {
			o.OwnLog = o.Container != "" && o.Container == o.Component
			continue
		}
		src := o.Source
		if o.Node == "" || src.Node != "" && strings.HasPrefix(o.Node, "localhost") {
			o.Node = src.Node
		}
		o.Path, o.Component = src.Path, cmp.Or(o.Component, src.Component)
		o.OwnLog = src.Pod != "" || src.UID != "" || src.ContainerID != ""
		if o.OwnLog {
			o.Container, o.Namespace = src.Container, src.Namespace
		}
		if o.Pod != "" {
			o.OwnLog, o.Container, o.Namespace = true, parsed.Container, parsed.Namespace
		}
		seen = append(seen, o.Node)
	}
	r.unifyNodes(seen)
	for run := range ingest.Runs(r.Pieces...) {
		origins := r.Origin.Of(run)
		for i, t := range r.Time.Of(run) {
			if o := &r.Origins[origins[i]]; t != stamp.Undated {
				o.First, o.Last = min(o.First, t), max(o.Last, t)
			}
		}
	}
}

func (r *resolver) unifyNodes(seen []string) {
	official := slices.Clone(r.facts.Nodes)
	for _, pod := range r.facts.Pods {
		official = append(official, pod.Node)
	}
	unified := names.Unify(seen, official)
	for i := range r.Origins {
		if o := &r.Origins[i]; !o.Exported {
			o.Node = cmp.Or(unified[o.Node], o.Node)
		}
	}
}
