package table

import (
	"context"
	"slices"

	"braid/index"
	"braid/ui/internal/jobs"
	"braid/ui/internal/match"
)

type loadKey struct {
	index *index.Index
	query string
}

type loaded[T any] struct {
	Content[T]
	key   loadKey
	names []string
	err   error
}

// Reload forgets what was loaded.
func (t *Table[T]) Reload() {
	t.asked, t.loading, t.content, t.earlier, t.preloaded = loadKey{}, loadKey{}, nil, nil, nil
}

// Refold shows and hides items anew, and puts the cursor on one.
func (t *Table[T]) Refold(cursor T) { t.arrange(t.spec.Name(cursor)) }

// Preload implements screen.Preloader.
func (t *Table[T]) Preload() {
	if key := t.wanted(); t.kept(key) == nil {
		t.load(key, jobs.Preload(t.spec.Title))
	}
}

func (t *Table[T]) ready() bool { return t.content != nil && t.content.key == t.asked }

func (t *Table[T]) wanted() loadKey {
	key := loadKey{index: t.s.View.Index}
	if !t.spec.Unfiltered {
		key.query = t.s.View.Query.String()
	}
	return key
}

func (t *Table[T]) kept(key loadKey) *loaded[T] {
	for _, l := range []*loaded[T]{t.content, t.earlier, t.preloaded} {
		if l != nil && l.key == key {
			return l
		}
	}
	return nil
}

// refresh brings the content up to date with the view.
func (t *Table[T]) refresh() {
	key := t.wanted()
	if key == t.asked {
		return
	}
	t.asked = key
	job := jobs.Job{Slot: t.spec.Title, Label: "finding " + t.spec.Noun + "s"}
	switch l := t.kept(key); {
	case l != nil:
		t.s.Jobs.Drop(job.Slot)
		if l != t.content {
			t.adopt(l)
		}
	case t.loading == key && t.s.Jobs.Running(job.Slot):
		t.s.Jobs.Claim(job)
	default:
		t.load(key, job)
	}
}

func (t *Table[T]) load(key loadKey, job jobs.Job) {
	v, spec := t.s.View, t.spec
	t.loading = key
	jobs.Start(t.s.Jobs, job, func(ctx context.Context) (*loaded[T], error) {
		content, err := spec.Load(ctx, v)
		l := &loaded[T]{Content: content, key: key, err: err}
		for _, item := range content.Items {
			l.names = append(l.names, spec.Name(item))
		}
		return l, nil
	}, func(l *loaded[T], _ error) {
		if key == t.asked {
			t.adopt(l)
		} else {
			t.preloaded = l
		}
	})
}

func (t *Table[T]) adopt(l *loaded[T]) {
	name := ""
	if t.content != nil && t.window.Cursor < len(t.shown) {
		name = t.content.names[t.shown[t.window.Cursor]]
	}
	t.earlier, t.content, t.shown = t.content, l, nil
	t.arrange(name)
}

// arrange narrows and sorts the items. The cursor goes to the named one, or else stays where it is.
func (t *Table[T]) arrange(name string) {
	l, typed := t.content, t.typed
	var compare func(a, b T) int
	if len(t.spec.Orders) > 0 {
		compare = t.spec.Orders[t.order].Compare
	}
	jobs.Start(t.s.Jobs, jobs.Job{Slot: t.spec.Title + " order"}, func(context.Context) ([]int, error) {
		shown := match.Find(typed, l.names)
		if compare != nil {
			slices.SortStableFunc(shown, func(a, b int) int { return compare(l.Items[a], l.Items[b]) })
		}
		return shown, nil
	}, func(shown []int, _ error) {
		if t.content != l {
			return
		}
		if t.spec.Folded != nil && typed == "" {
			shown = slices.DeleteFunc(shown, func(i int) bool { return t.spec.Folded(l.Items[i]) })
		}
		t.shown = shown
		if at := slices.IndexFunc(shown, func(i int) bool { return l.names[i] == name }); at >= 0 {
			t.window.Cursor = at
		}
	})
}
