package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"braid/index"
	"braid/model/figure"
	"braid/ui/internal/jobs"
)

const repeatsSlot = "repeats"

// Repeats folds each run of repeated records into its first. It changes only what is drawn: counts, lists and exports keep every record.
type Repeats struct {
	notices *Notices
	jobs    *jobs.Runner
	cursor  *Cursor
	marks   *Marks

	on    bool
	asked *View
	folds *folds

	drawn     *index.Selection
	drawnFrom [3]*index.Selection // the first records, the shown and the marked ones that drawn was made of
}

type folds struct {
	view   *View
	firsts *index.Selection
	runs   []index.Run // those of several records
}

// Toggle folds the repeats, or shows each again.
func (r *Repeats) Toggle() {
	r.on, r.asked, r.folds, r.drawnFrom = !r.on, nil, nil, [3]*index.Selection{}
	r.jobs.Drop(repeatsSlot)
}

func (r *Repeats) folded() bool { return r.folds != nil && r.folds.view == r.cursor.view }

// Label says how many lines the records are folded into, if they are.
func (r *Repeats) Label() string {
	if !r.folded() {
		return ""
	}
	return "folded to " + figure.Count(r.folds.firsts.Len())
}

// Badge is "×40" and " in 12s" for a record that stands for its repeats. For any other both are "".
func (r *Repeats) Badge(row index.Row) (count, length string) {
	if !r.folded() {
		return "", ""
	}
	at, found := slices.BinarySearchFunc(r.folds.runs, row, func(run index.Run, row index.Row) int { return cmp.Compare(run.First, row) })
	if !found {
		return "", ""
	}
	run := r.folds.runs[at]
	if run.Length >= time.Second {
		length = " in " + figure.Duration(run.Length)
	}
	return "×" + figure.Count(run.Count), length
}

// Unfolded leaves out of targets those that are folded away, so that a jump passes over them.
func (r *Repeats) Unfolded(targets *index.Selection) *index.Selection {
	if !r.folded() {
		return targets
	}
	return targets.And(r.folds.firsts)
}

// Drawn is the records that get a line. A repeat gets one if it is marked, or while a search or a jump has put the cursor on it.
func (r *Repeats) Drawn() *index.Selection {
	shown, v := r.cursor.shown, r.cursor.view
	if r.on && r.asked != v {
		r.find(v)
	}
	if !r.folded() {
		return shown
	}
	from := [3]*index.Selection{r.folds.firsts, shown, r.marks.Rows()}
	if row, ok := r.cursor.Row(); from != r.drawnFrom || ok && !r.drawn.Contains(row) {
		exceptions := v.Index.SelectRange(row, row+1).Or(r.marks.Rows()).And(shown)
		r.drawn, r.drawnFrom = r.folds.firsts.Or(shown.AndNot(v.Rows)).Or(exceptions), from
	}
	return r.drawn
}

func (r *Repeats) find(v *View) {
	r.asked = v
	jobs.Start(r.jobs, jobs.Job{Slot: repeatsSlot, Label: "folding repeats"}, func(ctx context.Context) (*folds, error) {
		runs, err := v.Rows.Runs(ctx)
		f, firsts := &folds{view: v}, make([]index.Row, len(runs))
		for i, run := range runs {
			if firsts[i] = run.First; run.Count > 1 {
				f.runs = append(f.runs, run)
			}
		}
		f.firsts = v.Index.SelectRows(firsts)
		return f, err
	}, func(f *folds, err error) {
		if r.notices.Fail(err) {
			r.Toggle()
		} else {
			r.folds = f
		}
	})
}
