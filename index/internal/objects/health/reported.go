package health

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"braid/model"
	"braid/model/figure"
)

// scrapeLabels say who measured something, not what it is about.
var scrapeLabels = []string{"alertname", "namespace", "endpoint", "job", "service", "prometheus", "openshift_io_alert_source"}

func (j *judge) alert() {
	v := j.Value()
	labels, state := v.Map("metadata", "labels"), v.Str("status", "state")
	severity := model.Info
	switch {
	case state != "firing":
	case labels["severity"] == "critical":
		severity = model.Error
	case labels["severity"] == "warning":
		severity = model.Warning
	}
	j.health.Status = state
	f := Fact{
		Time: j.Created, Severity: severity, Aspect: aspectAlert, Status: state, Reason: j.Name, Node: labels["node"],
		Headline: "is " + state, Message: v.Str("status", "message"),
	}
	// Where the target that was scraped is not the subject, its pod is among the labels all the same.
	if pod := labels["pod"]; j.catalog.Find("Pod", j.Namespace, pod) != nil && !strings.HasPrefix(pod, "kube-state-metrics") {
		f.Pod = pod
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if name := key; !slices.Contains(scrapeLabels, key) {
			if slices.Contains(CommonFields, key) {
				name = "label_" + key
			}
			f.More = append(f.More, model.Field{Key: name, Value: labels[key]})
		}
	}
	j.add(f)
}

// CommonFields are the keys that any state record may have.
var CommonFields = []string{"time", "level", "msg", "kind", "namespace", "name", "aspect", "type", "status", "reason", "current", "container", "owner", "message", "node", "pod", "uid"}

func (j *judge) etcdMember() {
	// The quota is in the status only from etcd 3.6 on. Before, take the most that is advised, which OpenShift sets.
	const advisedQuota, nearlyFull, lag = 8 << 30, 0.8, 5000
	status := j.StatusValue()
	add := func(severity model.Severity, reason, headline, message string) {
		node := ""
		if j.catalog.Find("Node", "", j.Name) != nil {
			node = j.Name
		}
		j.add(Fact{Severity: severity, Aspect: aspectEtcd, Status: reason, Reason: reason, Headline: headline, Message: message, Node: node})
	}
	j.health.Judged = status.Has("healthy") || status.Has("term")
	if status.Str("healthy") == "false" {
		add(errorUnless(status.Bool("checkInDoubt")), "Unhealthy", "failed its health check", status.Str("error"))
	}
	for _, alarm := range status.Strings("alarms") {
		add(model.Error, "Alarm", "has raised an alarm", alarm)
	}
	if status.Bool("leaderless") {
		add(model.Error, "NoLeader", "has no leader", "")
	}
	if status.Bool("silent") {
		add(model.Error, "Unhealthy", "did not report its status, as the other members did", "")
	}
	if size, quota := status.Int("dbSize"), cmp.Or(status.Int("dbSizeQuota"), advisedQuota); float64(size) > nearlyFull*float64(quota) {
		add(model.Warning, "DatabaseNearQuota", "has a database of "+figure.Bytes(int64(size))+", of which "+figure.Bytes(int64(status.Int("dbSizeInUse")))+" is in use", "")
	}
	if behind := status.Int("behind"); behind > lag {
		add(model.Warning, "Lagging", "is "+figure.Count(behind)+" entries behind the leader", "")
	}
	if status.Bool("leader") {
		add(model.Info, "Leader", fmt.Sprintf("is the leader, in term %d", status.Int("term")), "")
	}
	if j.health.Judged && !j.hasErrors() {
		j.health.Status = "Healthy"
	}
}
