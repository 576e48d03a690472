package analyze

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"time"

	"braid/index"
	"braid/model"
)

// oneBoot is how far apart the records of a single boot can be.
const oneBoot = 5 * time.Minute

var (
	readiness = model.Or(
		model.And(stateOf("Node"), model.Term(model.FieldKey("type"), "Ready")),
		model.And(model.Term(model.KeyIs, "event"), model.Term(model.FieldKey("reason"), "NodeReady", "NodeNotReady"), model.Term(model.FieldKey("kind"), "Node")),
		model.And(model.Text("Recording event message for node"), model.Term(model.FieldKey("event"), "NodeReady", "NodeNotReady")))

	operatorName   = regexp.MustCompile(`Status for clusteroperator/(\S+) changed: `)
	operatorChange = regexp.MustCompile(`(?:changed: |,)(Degraded|Available) (?:changed from \w+|set) to (\w+)`)
	election       = regexp.MustCompile(`raft\.node: ([0-9a-f]+) (?:(?:elected leader|changed leader from [0-9a-f]+ to) ([0-9a-f]+)|lost leader)|([0-9a-f]+) became leader at term`)
)

func (h *history) nodes(findings []Finding) (lanes []Lane) {
	transitions := map[string][]transition{}
	h.read(readiness, func(r *model.Record) {
		ready := laneField(r, "reason") == "NodeReady" || laneField(r, "event") == "NodeReady"
		if r.Kind == model.KindState {
			ready = laneField(r, "status") == "True"
		}
		state := "NotReady"
		if ready {
			state = "Ready"
		}
		transitions[r.Node] = append(transitions[r.Node], transitionsOf(r, state, !ready)...)
	})
	boots, bootRecords := h.boots(findings)
	for _, node := range h.ix.All().Groups(index.ByNode) {
		spans := append(h.spansOf(transitions[node.Name], node.Last), boots[node.Name]...)
		if node.Name == "" || len(spans) == 0 {
			continue
		}
		sortSpans(spans)
		records := model.Or(append([]model.Query{readiness}, bootRecords...)...)
		lanes = append(lanes, Lane{LaneNode, node.Name, model.And(model.Term(model.KeyNode, node.Name), records), spans})
	}
	return lanes
}

// boots looks into the findings of reboots, since one can hold several nodes and several boots of each.
func (h *history) boots(findings []Finding) (byNode map[string][]Span, evidence []model.Query) {
	for _, f := range findings {
		if f.Rule == RuleReboot {
			evidence = append(evidence, f.Query)
		}
	}
	if len(evidence) == 0 {
		return nil, nil
	}
	byNode = map[string][]Span{}
	h.read(model.Or(evidence...), func(r *model.Record) {
		if earlier := byNode[r.Node]; len(earlier) == 0 || r.Time.Sub(earlier[len(earlier)-1].First) > oneBoot {
			byNode[r.Node] = append(earlier, Span{First: r.Time, Last: r.Time, State: StateBoot})
		}
	})
	return byNode, evidence
}

// operators puts first those whose trouble ended last.
func (h *history) operators() (lanes []Lane) {
	degraded, unavailable := map[string][]transition{}, map[string][]transition{}
	lastHeard := map[string]time.Time{}
	note := func(r *model.Record, name, condition, status string) {
		switch condition {
		case "Degraded":
			degraded[name] = append(degraded[name], troubleIf(status == "True", r, "Degraded")...)
		case "Available":
			unavailable[name] = append(unavailable[name], troubleIf(status == "False", r, "Unavailable")...)
		}
	}
	h.read(model.Or(stateOf("ClusterOperator"), operatorEvents("")), func(r *model.Record) {
		if r.Kind == model.KindState {
			lastHeard[laneField(r, "name")] = r.Time
			note(r, laneField(r, "name"), laneField(r, "type"), laneField(r, "status"))
		} else if name := operatorName.FindStringSubmatch(r.Text); name != nil {
			lastHeard[name[1]] = r.Time
			for _, change := range operatorChange.FindAllStringSubmatch(r.Text, -1) {
				note(r, name[1], change[1], change[2])
			}
		}
	})
	ended := map[string]time.Time{}
	for _, name := range slices.Sorted(maps.Keys(lastHeard)) {
		spans := slices.Concat(h.spansOf(degraded[name], lastHeard[name]), h.spansOf(unavailable[name], lastHeard[name]))
		spans = slices.DeleteFunc(spans, func(s Span) bool { return !s.Trouble })
		if len(spans) == 0 {
			continue
		}
		sortSpans(spans)
		ended[name] = slices.MaxFunc(spans, func(a, b Span) int { return a.Last.Compare(b.Last) }).Last
		own := model.And(stateOf("ClusterOperator"), model.Term(model.FieldKey("name"), name))
		lanes = append(lanes, Lane{LaneOperator, name, model.Or(own, operatorEvents(name+" changed")), spans})
	}
	slices.SortStableFunc(lanes, func(a, b Lane) int { return ended[b.Name].Compare(ended[a.Name]) })
	return lanes
}

func operatorEvents(rest string) model.Query {
	return model.And(model.Term(model.KeyIs, "event"), model.Text("Status for clusteroperator/"+rest))
}

// troubleIf gives a transition into a troubled state, or else out of it.
func troubleIf(troubled bool, r *model.Record, state string) []transition {
	if !troubled {
		state = ""
	}
	return transitionsOf(r, state, troubled)
}

// leader follows raft's elections. Raft names members by ID, and a member's own lines tie its ID to its node.
func (h *history) leader() []Lane {
	elections := model.Text("elected leader", "changed leader from", "became leader at term", "lost leader")
	elections = model.And(model.Term(model.KeyComponent, "*etcd*", "k3s*"), elections)
	var transitions []transition
	nodeOf := map[string]string{}
	h.read(elections, func(r *model.Record) {
		m := election.FindStringSubmatch(r.Text)
		if m == nil {
			return
		}
		nodeOf[cmp.Or(m[1], m[3])] = r.Node
		if id := cmp.Or(m[2], m[3]); id != "" {
			transitions = append(transitions, transition{at: r.Time, state: id})
		}
	})
	for i, t := range transitions {
		transitions[i].state = cmp.Or(nodeOf[t.state], "member "+t.state)
	}
	atCollection := model.And(stateOf("EtcdMember"), model.Term(model.FieldKey("reason"), "Leader"))
	h.read(atCollection, func(r *model.Record) {
		transitions = append(transitions, transition{at: r.Time, state: cmp.Or(r.Node, laneField(r, "name"))})
	})
	if len(transitions) == 0 {
		return nil
	}
	return []Lane{{LaneLeader, "etcd", model.Or(elections, atCollection), h.spansOf(transitions, h.end)}}
}
