package skew

import (
	"regexp"
	"time"

	"braid/index"
	"braid/model"
)

// chrony says by how much it stepped the clock, forwards if the number is positive. What the node wrote before is off by that.
var chronyStep = regexp.MustCompile(`System clock was stepped by (-?[\d.]+) seconds`)

func (f *finder) fromChrony() error {
	largest := map[string]sample{}
	err := f.each(model.Text("System clock was stepped by"), func(node string, row index.Row, r *model.Record) {
		if found := chronyStep.FindStringSubmatch(r.Message); found != nil && node != "" {
			if step, _ := time.ParseDuration(found[1] + "s"); step.Abs() > largest[node].by.Abs() {
				largest[node] = sample{step, row}
			}
		}
	})
	for node, step := range largest {
		when := f.ix.Header(step.row).Time.Format(time.DateTime)
		f.add(node, step.by, step.row, "was", "chrony stepped it at "+when+" UTC, so a shift suits only what came before")
	}
	return err
}
