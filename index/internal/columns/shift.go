package columns

import (
	"reflect"
	"time"

	"braid/model"
)

// ShiftOf is what has been added to an origin's times: its node's shift, where that node's clock wrote them.
// Of events that is only the kubelet's. Other events, and objects, are stamped by the control plane.
func (table *Table) ShiftOf(o *Origin) time.Duration {
	if len(table.Shifts) == 0 || o.Kind == model.KindState || o.Kind == model.KindEvent && o.Subsystem != "kubelet" {
		return 0
	}
	return table.Shifts[o.Node]
}

// Unsealed returns a table that shares the exported fields of this one, and has nothing that was worked out from them.
func (table *Table) Unsealed() *Table {
	unsealed := &Table{}
	from, to := reflect.ValueOf(table).Elem(), reflect.ValueOf(unsealed).Elem()
	for i := range from.NumField() {
		if from.Type().Field(i).IsExported() {
			to.Field(i).Set(from.Field(i))
		}
	}
	unsealed.Nodes = nil
	return unsealed
}
