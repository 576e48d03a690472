package cluster

import (
	"cmp"
	"slices"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
)

// readClock works out when the objects were collected. Where no file says so, it was no earlier than
// anything that the bundle has seen: the last record, the last heartbeat, the newest object.
func (c *Cluster) readClock(in Input) health.Clock {
	if !in.End.IsZero() {
		return health.Clock{Start: cmp.Or(in.Start, in.End), End: in.End, Sure: true, Stated: true}
	}
	seen := in.LogsEnd()
	var newest time.Time
	for _, f := range in.Files {
		seen, newest = later(seen, f.Printed), later(newest, f.Latest)
	}
	// While a node is Ready its heartbeat is minutes old, so an object that is much newer comes from elsewhere.
	const heartbeatAge = time.Hour
	var heartbeat time.Time
	for _, node := range c.OfKind("Node") {
		if health.ConditionsOf(node.StatusValue()).Get("Ready").Status == "True" && !node.Partial {
			heartbeat = later(heartbeat, lastHeartbeat(node))
		}
	}
	for _, o := range c.All() {
		if heartbeat.IsZero() || o.Created.Sub(later(heartbeat, seen)) < heartbeatAge {
			newest = later(newest, o.Created)
		}
		seen = later(seen, lastSign(o))
	}
	for _, o := range c.Loose {
		e, _ := objects.DecodeEvent(objects.Copy(o.Text))
		seen = later(seen, e.Time)
	}
	end := later(seen, newest)
	if end.IsZero() && slices.ContainsFunc(slices.Concat(c.All(), c.Loose), hasAge) {
		end = lastModified(in.Files)
	}
	return health.Clock{Start: end, End: end, Sure: !seen.IsZero() && !seen.Before(newest)}
}

func hasAge(o *catalog.Object) bool { return o.Printed != nil && o.Printed.HasAge }

// lastSign is the latest time at which an object shows that the cluster was running.
func lastSign(o *catalog.Object) (last time.Time) {
	switch o.Kind {
	case "Node":
		last = lastHeartbeat(o)
		for _, condition := range health.ConditionsOf(o.StatusValue()) {
			last = later(last, condition.Time)
		}
	case "Lease":
		last = o.Value().Time("spec", "renewTime")
	}
	if o.Row != nil && o.Row.HasAge && !o.Created.IsZero() {
		last = later(last, o.Created.Add(o.Row.Age))
	}
	return last
}

func lastHeartbeat(node *catalog.Object) (last time.Time) {
	for condition := range node.StatusValue().Get("conditions").Items {
		last = later(last, condition.Time("lastHeartbeatTime"))
	}
	return last
}

func lastModified(files []File) (last time.Time) {
	for _, f := range files {
		if f.Modified.Year() > 1980 { // archives that keep no times say 1970 or 1980
			last = later(last, f.Modified.UTC().Truncate(time.Second))
		}
	}
	return last
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
