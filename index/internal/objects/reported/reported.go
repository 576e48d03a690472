// Package reported reads what Prometheus, etcdctl and kubectl version say of a cluster.
// Alerts and etcd's members become objects, so that they are listed, judged and put on the timeline as any other.
package reported

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"strings"

	"braid/index/internal/objects"
	"braid/index/internal/objects/kinds"
)

// Kind is what a report is of.
type Kind uint8

// The kinds of report.
const (
	None Kind = iota
	Alerts
	Etcd
	Version
)

// KindOf knows a report by its first bytes.
func KindOf(file string, head []byte) Kind {
	if !objects.StartsJSON(head) {
		return None
	}
	has := func(keys ...string) bool {
		for _, key := range keys {
			if !bytes.Contains(head, []byte(`"`+key+`"`)) {
				return false
			}
		}
		return true
	}
	isArray := bytes.TrimSpace(head)[0] == '['
	switch top := objects.Parse(bytes.TrimSpace(head)); {
	case top.Str("status") == "success" && (top.Has("data", "groups") || top.Has("data", "alerts")),
		isArray && has("alertname", "labels") && strings.Contains(path.Base(file), "alert"):
		return Alerts
	case top.Has("header", "cluster_id") && !top.Has("kvs"), isArray && (has("Endpoint", "Status", "cluster_id") || has("endpoint", "health", "took")):
		return Etcd
	case versionOf(top) != "":
		return Version
	}
	return None
}

func versionOf(top objects.Value) string {
	if top.Has("clientVersion") || top.Has("info") {
		return cmp.Or(top.Str("serverVersion", "gitVersion"), top.Str("info", "gitVersion"))
	}
	return ""
}

// VersionOf is the API server's version in a report of that.
func VersionOf(text []byte) string { return versionOf(objects.Parse(bytes.TrimSpace(text))) }

// object is the JSON of something that was reported.
type object[Status any] struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Metadata   metadata `json:"metadata"`
	Status     Status   `json:"status"`
}

type metadata struct {
	Name      string            `json:"name"`
	Namespace string            `json:"namespace,omitempty"`
	UID       string            `json:"uid,omitempty"`
	Created   string            `json:"creationTimestamp,omitempty"`
	Labels    map[string]string `json:"labels,omitempty"`
}

func add[Status any](found *objects.Found, kind string, meta metadata, status Status) {
	text, _ := json.Marshal(object[Status]{kinds.Reported + "/v1", kind, meta, status}) // strings and numbers always marshal
	found.AddJSON(text, 0, 1, nil)
}
