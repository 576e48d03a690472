package report

import (
	"context"

	"braid/index"
	"braid/index/analyze"
)

// Status says what state the cluster was in. most bounds its problems.
func Status(ctx context.Context, ix *index.Index, baseline *Baseline, most Limit) (Result, error) {
	of, err := analyze.StatusOf(ctx, ix)
	if err != nil {
		return nil, err
	}
	s := &status{
		Verdict: of.Verdict, Summary: of.Summary, CollectedAt: instant{of.CollectedAt}, Estimated: of.Estimated && !of.CollectedAt.IsZero(),
		Version: of.Version, Platform: of.Platform, Pods: of.Pods, Etcd: newEtcd(of.Etcd), allProblems: len(of.Problems),
		Nodes: convert(of.Nodes, func(n analyze.NodeStatus) nodeStatus {
			return nodeStatus{n.Node, list(n.Roles), n.Ready, n.Status, n.Version}
		}),
		Problems: convert(of.Problems[:most.of(len(of.Problems))], newProblem), Waiting: convert(of.Waiting[:most.of(len(of.Waiting))], newProblem),
		Operators: convert(of.Operators, func(o analyze.OperatorStatus) operatorStatus { return operatorStatus(o) }),
		Phases:    convert(of.Phases, func(p analyze.Phase) phase { return phase{p.Kind, p.Version, newSpan(p.First, p.Last)} }),
		Alerts: convert(of.Alerts, func(a analyze.Alert) alert {
			return alert{a.Name, a.Namespace, a.State, a.Severity, instant{a.Since}, a.Message}
		}),
		Gaps: convert(of.Gaps, func(g analyze.Gap) gap { return gap{g.What, newSpan(g.First, g.Last), g.Reason} }),
	}
	if baseline == nil {
		return s, nil
	}
	return s, s.compareWith(ctx, baseline, ix, most)
}

// convert gives a list that is never null in JSON.
func convert[From, To any](items []From, one func(From) To) []To {
	all := make([]To, len(items))
	for i, item := range items {
		all[i] = one(item)
	}
	return all
}

type status struct {
	envelope
	Verdict        string           `json:"verdict"`
	Summary        string           `json:"summary"`
	CollectedAt    instant          `json:"collected_at"`
	Estimated      bool             `json:"collected_at_inferred"`
	Version        string           `json:"version"`
	Platform       string           `json:"platform"`
	Nodes          []nodeStatus     `json:"nodes"`
	Operators      []operatorStatus `json:"operators"`
	Pods           map[string]int   `json:"pods"`
	Problems       []problem        `json:"problems"`
	Waiting        []problem        `json:"waiting"`
	Phases         []phase          `json:"phases"`
	Alerts         []alert          `json:"alerts"`
	Etcd           *etcd            `json:"etcd"`
	Gaps           []gap            `json:"gaps"`
	*statusChanges                  // nil without a baseline

	allProblems int
}

type nodeStatus struct {
	Node    string   `json:"node"`
	Roles   []string `json:"roles"`
	Ready   *bool    `json:"ready"`
	Status  string   `json:"status"`
	Version string   `json:"version"`
}

type operatorStatus struct {
	Name        string `json:"name"`
	Available   *bool  `json:"available"`
	Progressing *bool  `json:"progressing"`
	Degraded    *bool  `json:"degraded"`
	Message     string `json:"message"`
}

type problem struct {
	Kind      string  `json:"kind"`
	Namespace string  `json:"namespace"`
	Name      string  `json:"name"`
	Reason    string  `json:"reason"`
	Message   string  `json:"message"`
	Since     instant `json:"since"`
	Source    string  `json:"source"`
	Line      int     `json:"line"`
	Query     string  `json:"query"`
	change
}

func newProblem(p analyze.Problem) problem {
	return problem{p.Kind, p.Namespace, p.Name, p.Reason, p.Message, instant{p.Since}, p.Source, p.Line, p.Query().String(), change{}}
}

type phase struct {
	Kind    string `json:"kind"`
	Version string `json:"version"`
	span
}

type alert struct {
	Name      string  `json:"name"`
	Namespace string  `json:"namespace"`
	State     string  `json:"state"`
	Severity  string  `json:"severity"`
	Since     instant `json:"since"`
	Message   string  `json:"message"`
}

type etcd struct {
	Members []etcdMember `json:"members"`
	Leader  string       `json:"leader"`
	Term    int          `json:"term"`
	Alarms  []string     `json:"alarms"`
}

type etcdMember struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Leader  bool   `json:"leader"`
	Healthy *bool  `json:"healthy"`
	DBSize  int64  `json:"db_size"`
}

func newEtcd(of *analyze.Etcd) *etcd {
	if of == nil {
		return nil
	}
	e := &etcd{Term: of.Term, Alarms: list(of.Alarms), Members: convert(of.Members, func(m analyze.EtcdMember) etcdMember { return etcdMember(m) })}
	for _, m := range of.Members {
		if m.Leader {
			e.Leader = m.Name
		}
	}
	return e
}

type gap struct {
	What string `json:"what"`
	span
	Reason string `json:"reason"`
}
