package cluster

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/health"
	"braid/model"
)

// Records is the state records, or the events, that were made from one file. Their text stands in no file.
type Records struct {
	File   int
	Path   string
	Kind   model.Kind
	Data   []byte
	Places []Place // in the order of Data
}

// Place ties a record's text to the object that it was made from.
type Place struct {
	objects.Span // in Data
	Offset       int64
	Line         int
	// Key tells the record from the object's others, whatever its wording. It is in users' saved marks, so it must never change.
	Key      uint64
	Inferred bool // its time is the collection's, or is counted back from that
}

// recordsByFile gathers records, in the order in which their files first come.
type recordsByFile struct {
	kind    model.Kind
	all     []Records
	numbers map[int]int
}

func (r *recordsByFile) add(o *catalog.Object, text []byte, inferred bool, key ...string) {
	n, found := r.numbers[o.File]
	if !found {
		n, r.numbers[o.File] = len(r.all), len(r.all)
		r.all = append(r.all, Records{File: o.File, Path: o.Source, Kind: r.kind})
	}
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", append(key, o.Kind, o.Namespace, o.Name, o.UID))
	file := &r.all[n]
	file.Places = append(file.Places, Place{objects.Span{Start: len(file.Data), End: len(file.Data) + len(text)}, o.Offset, o.Line, hash.Sum64(), inferred})
	file.Data = append(append(file.Data, text...), '\n')
}

func (c *Cluster) eventRecords() []Records {
	events := recordsByFile{kind: model.KindEvent, numbers: map[int]int{}}
	for _, o := range c.Loose {
		if text := objects.Copy(o.Text); len(text) > 0 {
			events.add(o, text, hasAge(o))
		}
	}
	return events.all
}

func (c *Cluster) stateRecords(facts []health.Fact) []Records {
	slices.SortStableFunc(facts, func(a, b health.Fact) int { return cmp.Compare(a.Object.Offset, b.Object.Offset) })
	states := recordsByFile{kind: model.KindState, numbers: map[int]int{}}
	var line []byte
	for _, f := range facts {
		o := f.Object
		inferred := f.Time.IsZero() || o.Row != nil && o.Row.HasAge && f.Time.Equal(o.Created) || o.Partial && f.Time.Equal(o.Deleted)
		key := []string{f.Aspect, f.Type, f.Status, f.Reason, f.Container, strconv.FormatBool(f.Past)}
		for _, field := range f.More {
			if slices.Contains(distinguishing, field.Key) {
				key = append(key, field.Value)
			}
		}
		f.Time = cmp.Or(f.Time, c.CollectedAt)
		line = c.appendState(line[:0], f)
		states.add(o, line, inferred, key...)
	}
	return states.all
}

// distinguishing are the fields in which alone two facts of an object may differ.
var distinguishing = []string{"target", "key", "port", "probe", "resource", "version", "startedAt"}

// nouns are what people call the kinds whose names are long.
var nouns = map[string]string{
	"ClusterOperator": "Operator", "PersistentVolumeClaim": "Claim", "PersistentVolume": "Volume", "MachineConfigPool": "Pool",
	"CertificateSigningRequest": "Certificate request", "EtcdMember": "etcd member", "HorizontalPodAutoscaler": "Autoscaler",
}

// Title is how a sentence about an object starts: "Operator ingress", "Pod shop/cart-0".
func Title(o *catalog.Object) string {
	switch o.Kind {
	case "ClusterVersion":
		return "The cluster"
	case "Alert":
		return "Alert " + o.Name
	}
	return cmp.Or(nouns[o.Kind], o.Kind) + " " + o.FullName()
}

// appendState writes a fact as a line of JSON, which any reader of JSON logs understands.
func (c *Cluster) appendState(line []byte, f health.Fact) []byte {
	o, when, owner := f.Object, "", ""
	if !f.Time.IsZero() {
		when = f.Time.Format(time.RFC3339Nano)
	}
	if workload := c.Workload(o); workload.Kind != o.Kind || workload.Name != o.Name {
		owner = workload.Kind + "/" + workload.Name
	}
	pod, uid, node := f.Pod, "", f.Node
	switch o.Kind {
	case "Pod":
		pod, uid, node = o.Name, cmp.Or(o.Alias, o.UID), o.Node
	case "Node":
		node = o.Name
	}
	joint := " "
	if strings.HasPrefix(f.Headline, "container ") || strings.HasPrefix(f.Headline, "init container ") {
		joint = ": "
	}
	pairs := []string{
		"time", when, "level", f.Severity.String(), "msg", Title(o) + joint + f.Headline,
		"kind", o.Kind, "namespace", o.Namespace, "name", o.Name, "aspect", f.Aspect, "type", f.Type, "status", f.Status, "reason", f.Reason,
		"current", strconv.FormatBool(!f.Past), "container", f.Container,
	}
	for _, field := range f.More {
		pairs = append(pairs, field.Key, field.Value)
	}
	pairs = append(pairs, "owner", owner, "node", node, "pod", pod, "uid", uid, "message", f.Message)
	separator := byte('{')
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			line = objects.AppendString(append(line, separator), pair[0])
			line, separator = objects.AppendString(append(line, ':'), pair[1]), ','
		}
	}
	return append(line, '}')
}
