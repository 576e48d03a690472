package filters

import (
	"context"
	"slices"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/ui/internal/jobs"
	"braid/ui/internal/session"
)

// anyField stands for the key while a field's name is being typed.
const anyField = model.Key("field.")

// counter counts, in the background, how many records each option of a completion would leave.
type counter struct {
	s       *session.Session
	asked   countRequest
	counted *counted // nil until the answer to asked is in
}

type countRequest struct {
	index *index.Index
	typed string // the terms before the one that is being completed
	key   model.Key
}

// counted is a key's values, or the names of fields, the most common first.
type counted struct {
	values  []string
	records map[string]int
}

func (c *counted) add(value string, records int) {
	if _, seen := c.records[value]; !seen && value != "" {
		c.values = append(c.values, value)
	}
	c.records[value] += records
}

// ask returns the counts if they are in, and else starts on them.
func (c *counter) ask(typed string, key model.Key) *counted {
	if want := (countRequest{c.s.View.Index, typed, key}); want != c.asked {
		c.asked, c.counted = want, nil
		jobs.Start(c.s.Jobs, jobs.Job{Slot: countSlot}, want.count, func(found *counted, _ error) { c.counted = found }) // after an error there are no figures
	}
	return c.counted
}

const countSlot = "completion"

func (r countRequest) count(ctx context.Context) (*counted, error) {
	q, _ := model.ParseQuery(r.typed) // half a query, as after "(" or OR, narrows nothing
	rows, err := r.index.Select(ctx, q)
	if err != nil {
		return nil, err
	}
	c := &counted{records: map[string]int{}}
	name, isField := r.key.Field()
	switch {
	case r.key == anyField:
		list, err := rows.Fields(ctx)
		for _, f := range list {
			c.add(f.Name, f.Records)
		}
		return c, err
	case r.key == model.KeyComponent:
		for _, g := range slices.Concat(rows.Groups(index.BySubsystem), rows.Groups(index.ByComponent)) {
			c.records[g.Name] = g.Records
		}
		return c, nil
	case r.key == model.KeySeverity || r.key == model.KeyMinSeverity:
		c.addSeverities(rows, r.key == model.KeyMinSeverity)
		return c, nil
	case isField:
		return c.addValues(ctx, rows, index.FieldKey(name))
	case slices.Contains([]model.Key{model.KeyNode, model.KeyNamespace, model.KeyPod, model.KeyContainer, model.KeySource}, r.key):
		keys, _ := index.ParseKeys(string(r.key))
		return c.addValues(ctx, rows, keys[0])
	}
	return nil, nil
}

func (c *counted) addSeverities(rows *index.Selection, orWorse bool) {
	for _, g := range rows.Groups(index.ByNothing) {
		worse := 0
		for severity, records := range slices.Backward(g.Severities[:]) {
			if c.add(model.Severity(severity).String(), records+worse); orWorse {
				worse += records
			}
		}
	}
}

func (c *counted) addValues(ctx context.Context, rows *index.Selection, key index.Key) (*counted, error) {
	found, err := rows.Aggregate(ctx, index.Aggregation{By: []index.Key{key}})
	if err != nil {
		return nil, err
	}
	for _, g := range found.Groups {
		if value := g.Values[0]; key.String() == string(model.KeyNode) {
			c.add(rows.Index().ShortNode(value), g.Count)
		} else {
			c.add(value, g.Count)
		}
	}
	return c, nil
}

// figure is the count of a value, or "" while there is none.
func (c *counted) figure(value string) string {
	if c == nil {
		return ""
	}
	return figure.Count(c.records[value])
}
