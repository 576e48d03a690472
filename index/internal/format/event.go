package format

import (
	"braid/index/internal/format/level"
	"braid/index/internal/objects"
	"braid/index/internal/scan"
	"braid/model"
)

// EventsComponent is the component of Kubernetes events.
const EventsComponent = "events"

// EventSeverity maps an event's type.
func EventSeverity(e *objects.Event) model.Severity {
	if e.Type == "Normal" {
		return model.Info
	}
	return level.Named(scan.BytesOf(e.Type))
}

// DecodeEvent is Decode for the text of a Kubernetes event. It reports whether raw is one.
func (d *Decoder) DecodeEvent(raw []byte, r *model.Record) bool { return d.fields.DecodeEvent(raw, r) }

// StateComponent is the component of state records.
const StateComponent = "state"

// DecodeState is Decode for the line of a state record. It reports whether raw is one.
func (d *Decoder) DecodeState(raw []byte, r *model.Record) bool { return d.fields.DecodeState(raw, r) }
