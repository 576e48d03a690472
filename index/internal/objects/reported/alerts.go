package reported

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"braid/index/internal/jsonwalk"
	"braid/index/internal/objects"
)

var errCutOff = errors.New("its JSON is cut off")

type alertStatus struct {
	State   string `json:"state"`
	Message string `json:"message,omitempty"`
}

// ReadAlerts adds the alerts in Prometheus's /api/v1/rules or /api/v1/alerts, or in Alertmanager's /api/v2/alerts.
func ReadAlerts(found *objects.Found, text []byte) error {
	text = bytes.TrimSpace(text)
	top := objects.Parse(text)
	data := top.Get("data")
	lists := []objects.Value{top, data.Get("alerts")}
	for group := range data.Get("groups").Items {
		for rule := range group.Get("rules").Items {
			lists = append(lists, rule.Get("alerts"))
		}
	}
	for _, list := range lists {
		for alert := range list.Items {
			addAlert(found, alert)
		}
	}
	if _, _, whole := jsonwalk.Measure(text); !whole {
		return errCutOff
	}
	found.Lists = append(found.Lists, objects.List{Kind: "Alert", Everywhere: true})
	return nil
}

func addAlert(found *objects.Found, alert objects.Value) {
	labels, notes := alert.Map("labels"), alert.Map("annotations")
	state := cmp.Or(alert.Str("state"), alert.Str("status", "state"))
	if state == "active" { // Alertmanager hears only of those that fire
		state = "firing"
	}
	identity := fnv.New64a()
	fmt.Fprint(identity, labels) // in order of key
	message := cmp.Or(notes["description"], notes["message"], notes["summary"])
	add(found, "Alert", metadata{
		Name: labels["alertname"], Namespace: labels["namespace"], UID: fmt.Sprintf("%x", identity.Sum64()),
		Created: cmp.Or(alert.Str("activeAt"), alert.Str("startsAt")), Labels: labels,
	}, alertStatus{state, strings.Join(strings.Fields(message), " ")})
}
