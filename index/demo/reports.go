package demo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// What etcdctl and Prometheus told the collector.

// memberID is the node's ID in etcd's JSON, which its logs write in hex.
func (n *node) memberID() uint64 {
	id, _ := strconv.ParseUint(n.member, 16, 64) // it was made of hex digits
	return id
}

func (g *generator) writeEtcdInfo() {
	leader, term := g.nodes[1], 8
	if g.healthy {
		leader, term = g.nodes[2], 7
	}
	revision := g.onNode(leader, g.end).text("$revision")
	header := func(n *node) string {
		return fmt.Sprintf(`"header":{"cluster_id":7301846592210473318,"member_id":%d,"revision":%s,"raft_term":%d}`, n.memberID(), revision, term)
	}
	var members, statuses, healths []string
	for i, n := range g.nodes {
		members = append(members, fmt.Sprintf(`{"ID":%d,"name":%q,"peerURLs":["https://%[3]s:2380"],"clientURLs":["https://%[3]s:2379"]}`, n.memberID(), n.name, n.ip))
		statuses = append(statuses, fmt.Sprintf(
			`{"Endpoint":"https://%s:2379","Status":{%s,"version":"3.5.18","dbSize":%d,"leader":%d,"raftIndex":%[5]s,"raftTerm":%[6]d,"raftAppliedIndex":%[5]s,"dbSizeInUse":61865984}}`,
			n.ip, header(n), 84<<20+i<<16, leader.memberID(), revision, term))
		healths = append(healths, fmt.Sprintf(`{"endpoint":"https://%s:2379","health":true,"took":"%d.4ms"}`, n.ip, 11+i))
	}
	write := func(name, json string) { g.out.writeFile("etcd_info/"+name+".json", []byte(json+"\n")) }
	write("member_list", "{"+header(leader)+`,"members":[`+strings.Join(members, ",")+"]}")
	write("endpoint_status", "["+strings.Join(statuses, ",")+"]")
	write("endpoint_health", "["+strings.Join(healths, ",")+"]")
	write("alarm_list", "{"+header(leader)+"}")
}

// writeAlerts writes the rules that fire. The stall was too short for etcd's own, which wait for ten minutes.
func (g *generator) writeAlerts() {
	firing := func(name, severity, labels, description string, since time.Duration) string {
		return fmt.Sprintf(`{"state":"firing","name":%[1]q,"labels":{"severity":%[2]q},"alerts":[{"labels":{"alertname":%[1]q,%[3]s,"severity":%[2]q},`+
			`"annotations":{"description":%[4]q},"state":"firing","activeAt":%[5]q,"value":"1e+00"}],"health":"ok","type":"alerting"}`,
			name, severity, labels, description, stamp(since))
	}
	rules := []string{
		`{"state":"inactive","name":"etcdHighFsyncDurations","labels":{"severity":"warning"},"alerts":[],"health":"ok","type":"alerting"}`,
		firing("Watchdog", "none", `"namespace":"openshift-monitoring"`, "This alert always fires, to show that alerting works.", 2*time.Minute),
	}
	if i := slices.IndexFunc(g.resident, func(p *pod) bool { return !p.ready() }); i >= 0 {
		a := g.onPod(g.resident[i], 0)
		rules = append(rules, firing("KubePodCrashLooping", "warning", a.text(`"container":"$container","namespace":"$ns","pod":"$pod"`),
			a.text("Pod $ns/$pod ($container) is in a crash loop."), a.pod.created+time.Minute))
	}
	g.out.writeFile("monitoring/prometheus/rules.json",
		[]byte(`{"status":"success","data":{"groups":[{"name":"general.rules","rules":[`+strings.Join(rules, ",")+"]}]}}\n"))
}
