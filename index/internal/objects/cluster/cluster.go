// Package cluster is the state of the cluster when its bundle was collected.
//
//	files → catalogue → time of collection → health → state records, and events from kubectl's text
package cluster

import (
	"context"
	"slices"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
	"braid/index/internal/objects/reported"
)

// Phase is an install or an upgrade.
type Phase = health.Phase

// Cluster is a catalogue whose objects have been judged. It never changes.
type Cluster struct {
	*catalog.Catalog
	CollectedAt time.Time // zero without objects or a timestamp
	Estimated   bool      // no file states CollectedAt
	Ageless     bool      // CollectedAt is only the time of the newest object, so no age can be counted from it
	Version     string    // of OpenShift, or else of Kubernetes
	Platform    string
	Phases      []Phase
}

// File is what one file says of the cluster.
type File struct {
	catalog.File
	Etcd    []byte // a report of etcdctl's, which says little without the others
	Version string // of the API server

	Modified time.Time
	// Of kubectl's text: when it was printed, and the latest time in it. Either can be zero.
	Printed, Latest time.Time
}

// Input is all that a bundle says of the cluster.
type Input struct {
	Files      []File
	Start, End time.Time // of the collection, where a file states them
	// LogsEnd gives the time of the last record. It is called only if no file states the time of collection.
	LogsEnd func() time.Time
}

// Empty is the cluster of a bundle without objects.
func Empty() *Cluster { return &Cluster{Catalog: catalog.New(nil)} }

// Build judges a bundle's objects, and gives the records that they add to the timeline.
func Build(ctx context.Context, in Input) (*Cluster, []Records, error) {
	c := &Cluster{Catalog: catalog.New(catalogued(in.Files)), Estimated: in.End.IsZero()}
	if c.CollectedAt = in.End; len(c.All()) == 0 && len(c.Loose) == 0 {
		return c, nil, nil
	}
	clock := c.readClock(in)
	c.dateByAges(in.Files, clock.End)
	facts, err := health.Judge(ctx, c.Catalog, clock)
	if err != nil {
		return nil, nil, err
	}
	c.CollectedAt, c.Ageless = clock.End, !clock.Sure
	for _, f := range facts {
		if c.Estimated {
			c.CollectedAt = later(c.CollectedAt, f.Time)
		}
	}
	if c.CollectedAt.IsZero() {
		c.CollectedAt = lastModified(in.Files)
	}
	c.identify(in.Files)
	return c, slices.Concat(c.eventRecords(), c.stateRecords(facts)), nil
}

// catalogued gives the files for the catalogue. etcd's members stand in the longest of its reports.
func catalogued(files []File) []catalog.File {
	var all []catalog.File
	var etcd catalog.File
	var reports [][]byte
	for _, f := range files {
		all = append(all, f.File)
		if f.Etcd != nil && (reports == nil || len(f.Etcd) > len(reports[0])) {
			etcd.Number, etcd.Path, reports = f.Number, f.Path, slices.Insert(reports, 0, f.Etcd)
		} else if f.Etcd != nil {
			reports = append(reports, f.Etcd)
		}
	}
	reported.ReadEtcd(&etcd.Found, reports)
	return append(all, etcd)
}

// first is the value of the first object of a kind.
func (c *Cluster) first(kind string) objects.Value {
	for _, o := range c.OfKind(kind) {
		return o.Value()
	}
	return objects.Value{}
}
