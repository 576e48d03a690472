package coverage

import (
	"context"
	"slices"
	"strings"
	"time"

	"braid/index/internal/columns"
	"braid/index/internal/format/stamp"
	"braid/index/internal/objects/health"
	"braid/model"
	"braid/model/figure"
)

// Gap is something that the bundle does not cover.
type Gap struct {
	What, Reason string
	First, Last  time.Time
	Query        model.Query
}

// controlPlane are the programs whose logs anyone would look to for a cause.
var controlPlane = []string{"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet"}

// Gaps lists what a reader might take for granted in a bundle, but which it lacks.
func Gaps(ctx context.Context, table *columns.Table) (gaps []Gap, err error) {
	var absent []string
	for _, program := range controlPlane {
		q := model.Term(model.KeyComponent, program)
		logs, err := Of(ctx, table, q)
		if err != nil {
			return nil, err
		}
		if logs == nil || len(logs.intervals) == 0 {
			absent = append(absent, program)
			continue
		}
		for _, hole := range logs.holes() {
			gaps = append(gaps, Gap{program + "'s logs", "they " + logs.describe(hole), stamp.Time(hole.first), stamp.Time(hole.last), q})
		}
		if program == "kubelet" {
			gaps = append(gaps, nodesWithout(table, logs)...)
		}
	}
	if len(absent) > 0 && len(table.Cluster.All()) > 0 {
		gaps = append(gaps, Gap{What: "the logs of " + strings.Join(absent, ", "), Reason: "none was collected"})
	}
	return slices.Concat(gaps, missingKinds(table), troubledWithoutLogs(table), failedCollection(table)), nil
}

func nodesWithout(table *columns.Table, kubelets *Logs) []Gap {
	var lacking []string
	for _, node := range table.Cluster.OfKind("Node") {
		if !slices.ContainsFunc(kubelets.intervals, func(i interval) bool { return i.node == node.Name || i.node == "" }) {
			lacking = append(lacking, table.ShortNode(node.Name))
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []Gap{{What: "the kubelet's log on " + several(lacking), Reason: "it was not collected"}}
}

func missingKinds(table *columns.Table) []Gap {
	c := table.Cluster
	if len(c.All()) == 0 {
		return []Gap{{What: "Kubernetes objects", Reason: "none was collected"}}
	}
	var lacking []string
	for _, kind := range [...]string{"Node", "Pod"} {
		if len(c.OfKind(kind)) == 0 && !c.Lists(kind) {
			lacking = append(lacking, strings.ToLower(kind)+"s")
		}
	}
	hasEvents := slices.ContainsFunc(table.Sources, func(src *columns.Source) bool { return src.Component == "events" })
	if !hasEvents && !c.Lists("Event") {
		lacking = append(lacking, "events")
	}
	if len(lacking) == 0 {
		return nil
	}
	return []Gap{{What: strings.Join(lacking, ", "), Reason: "none was collected"}}
}

// troubledWithoutLogs finds the unhealthy pods that have run, and whose logs would say why they failed.
func troubledWithoutLogs(table *columns.Table) []Gap {
	logged := emptyLogs(table)
	for _, src := range table.Sources {
		if src.Pod != "" && failureIn(src) == "" {
			logged[src.Pod] = true
		}
	}
	var lacking []string
	for _, pod := range table.Cluster.OfKind("Pod") {
		hasRun := func(c health.Container) bool { return c.Running || c.Exit != nil || c.Restarts > 0 }
		if pod.Health.Unhealthy && !logged[pod.Name] && slices.ContainsFunc(health.ContainersOf(pod.StatusValue()), hasRun) {
			lacking = append(lacking, pod.FullName())
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []Gap{{What: "the logs of " + several(lacking), Reason: "unhealthy, but no log was collected"}}
}

// failedCollection finds what the collector tried to get and could not, in groups of one cause.
func failedCollection(table *columns.Table) (gaps []Gap) {
	var causes []string
	files, reasons := map[string][]string{}, map[string]string{}
	add := func(cause, path, reason string) {
		if files[cause] == nil {
			causes, reasons[cause] = append(causes, cause), reason
		}
		files[cause] = append(files[cause], path)
	}
	for _, src := range table.Sources {
		// That a container has not run before is no failure.
		if failure := failureIn(src); failure != "" && !strings.Contains(failure, "previous terminated container") {
			const words = 4
			start := strings.SplitN(failure, " ", words+1)
			add(strings.Join(start[:min(len(start), words)], " "), src.Path, "collection failed: "+failure)
		}
	}
	for _, file := range table.Ledger.Sources() {
		switch {
		case file.Status == model.SourceDamaged:
			add("damaged", file.Path, "read only in part: "+file.Reason)
		case strings.HasPrefix(file.Reason, "the collector's note that it could not"):
			add(file.Reason, file.Path, "collection failed: it is "+file.Reason)
		}
	}
	for _, cause := range causes {
		gap := Gap{What: files[cause][0], Reason: reasons[cause]}
		if more := len(files[cause]) - 1; more > 0 {
			gap.What += " and " + figure.Plural(more, "more file")
		}
		if strings.HasPrefix(gap.Reason, "collection failed") && !strings.HasPrefix(cause, "the collector's") {
			gap.Query = model.Term(model.KeySource, files[cause][:min(len(files[cause]), 10)]...)
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

func several(names []string) string {
	const named = 3
	text := strings.Join(names[:min(len(names), named)], ", ")
	if len(names) > named {
		text += " and " + figure.Count(len(names)-named) + " more"
	}
	return text
}
