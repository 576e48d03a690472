package fields

import (
	"slices"
	"time"

	"braid/model"
)

// Some fields are not written under their usual name, or not at all, but follow from what is: an audit
// event's latency, an access log's status. They are worked out when asked for, so that opening a bundle does not pay for them.

var (
	auditNames  = []string{"user", "resource", "latency"}
	accessNames = []string{"client", "method", "path", "status", "bytes", "duration"}
)

// Derived lists the fields that follow from r's own. Of these only an audit event's "user" hides one that is written.
func Derived(r *model.Record) (derived []model.Field) {
	names := auditNames
	if r.Kind != model.KindAudit {
		if _, isRequest := readRequest(r); !isRequest {
			return nil
		}
		names = accessNames
	}
	for _, name := range names {
		if value, ok := derive(r, name); ok {
			derived = append(derived, model.Field{Key: name, Value: value})
		}
	}
	return derived
}

func derive(r *model.Record, name string) (string, bool) {
	if r.Kind == model.KindAudit {
		return deriveAudit(r, name)
	}
	if !slices.Contains(accessNames, name) {
		return "", false
	}
	if _, isWritten := r.Field(name); isWritten {
		return "", false
	}
	request, _ := readRequest(r)
	value := request.field(name)
	return value, value != ""
}

func deriveAudit(r *model.Record, name string) (string, bool) {
	switch name {
	case "user":
		return r.Field("username")
	case "resource":
		return Value(r, "objectRef.resource")
	case "latency":
		return auditLatency(r)
	}
	return "", false
}

// auditLatency is how long the server took to answer. A watch has none: it ends when its client leaves,
// minutes later, and would be every percentile above the median.
func auditLatency(r *model.Record) (string, bool) {
	stage, _ := r.Field("stage")
	verb, _ := r.Field("verb")
	if stage == "RequestReceived" || stage == "ResponseStarted" || verb == "watch" {
		return "", false
	}
	received, hasStart := timeField(r, "requestReceivedTimestamp")
	answered, hasEnd := timeField(r, "stageTimestamp")
	return answered.Sub(received).String(), hasStart && hasEnd
}

func timeField(r *model.Record, name string) (time.Time, bool) {
	text, _ := r.Field(name)
	t, err := time.Parse(time.RFC3339Nano, text)
	return t, err == nil
}
