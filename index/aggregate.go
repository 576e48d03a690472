package index

import (
	"context"
	"time"

	"braid/index/internal/aggregate"
	"braid/index/internal/fields"
	"braid/model"
)

// Key is something that records have a value of: a column such as node or pattern, a field, or a /regexp/'s one group.
// String gives it as it was written, Equal tells two spellings of one key, and Term makes the query for one of its values.
type Key = aggregate.Key

// ParseKeys reads keys with commas between them. Its error is a *UsageError.
func ParseKeys(list string) ([]Key, error) {
	keys, err := aggregate.ParseKeys(list)
	if err != nil {
		return nil, &UsageError{Err: err}
	}
	return keys, nil
}

// FieldKey is the key of a field, whatever characters its name has.
func FieldKey(name string) Key { return aggregate.FieldKey(name) }

// Value returns a key's value in r, the record at row, or "" where it has none.
func (ix *Index) Value(key Key, row Row, r *model.Record) string {
	table := ix.table()
	return key.Value(r, table.PodOf(table.Pod.At(table.Order[row])))
}

// DerivedFields lists the fields that follow from a record's own, such as an audit event's latency or an access log's status.
func DerivedFields(r *model.Record) []model.Field { return fields.Derived(r) }

// Aggregation says what to count. With no key and no Every, all records are one group.
type Aggregation struct {
	By    []Key
	Of    Key           // a number to take percentiles of; then only the records that have one count
	Every time.Duration // also group by stretches of time, counted from 1970
	Sort  string        // "count" (or ""), "key", or with Of "min", "p50", "p90", "p99", "max" or "sum"

	// Bins is how many equal stretches of the time from First to Last each group is plotted over.
	// Without those times it is the selection's UsualSpan.
	Bins        int
	First, Last time.Time
}

// Check returns the *UsageError that Aggregate would, before any bundle is read.
func (a Aggregation) Check() error {
	if err := aggregate.Request(a).Check(); err != nil {
		return &UsageError{Err: err}
	}
	return nil
}

// Aggregate is the answer to an Aggregation.
type Aggregate struct {
	Groups   []AggregateGroup // by Start, then the largest first
	Total    AggregateGroup   // all groups together
	Unit     model.Unit       // of the numbers
	Warnings []string         // which keys no record has, and which values were left out
}

// AggregateGroup is the records that share a value of each key.
type AggregateGroup struct {
	Values      []string  // for each key; "" where the records have none
	Start       time.Time // with Every; zero for undated records
	Count       int
	First, Last time.Time
	Bins        []float32 // the records in each bin, or with Of the largest number; 0 only with no record

	// With Of. Percentiles are by nearest rank, so each is a value that some record has.
	Min, P50, P90, P99, Max, Sum float64
	Largest                      Row // the first record that has Max
}

// Aggregate counts s on every core. It fails as soon as there are more groups than the limit of that name allows.
func (s *Selection) Aggregate(ctx context.Context, a Aggregation) (*Aggregate, error) {
	if err := a.Check(); err != nil {
		return nil, err
	}
	found, err := aggregate.Count(ctx, s.set(), aggregate.Request(a))
	if err != nil {
		return nil, err
	}
	public := func(g *aggregate.Group) AggregateGroup {
		return AggregateGroup{g.Values, g.Start, g.Count, g.First, g.Last, g.Bins, g.Min, g.P50, g.P90, g.P99, g.Max, g.Sum, Row(g.Largest)}
	}
	result := &Aggregate{make([]AggregateGroup, len(found.Groups)), public(&found.Total), found.Unit, found.Warnings}
	for i, g := range found.Groups {
		result.Groups[i] = public(g)
	}
	return result, nil
}

// FieldSummary sums up one field over a selection.
type FieldSummary struct {
	Name    string
	Records int
	Example string // the start of its value in the first record that has it
	// Measures is true where it is nearly always a number, and not a code that takes only a few values.
	Measures bool
}

// Fields lists the fields of s, nested and derived ones too, the most common first.
func (s *Selection) Fields(ctx context.Context) ([]FieldSummary, error) {
	found, err := aggregate.Fields(ctx, s.set())
	list := make([]FieldSummary, len(found))
	for i, f := range found {
		list[i] = FieldSummary(f)
	}
	return list, err
}
