package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEachDoesEveryTaskOnce(t *testing.T) {
	done := make([]int, 1000)
	if err := Each(t.Context(), len(done), func(_, task int) { done[task]++ }); err != nil {
		t.Fatal(err)
	}
	if slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Errorf("tasks were done from %d to %d times", slices.Min(done), slices.Max(done))
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	const tasks = 1 << 40
	if err := Each(ctx, tasks, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "broken worker") {
			t.Errorf("recovered %q", cause)
		}
	}()
	Each(t.Context(), 4, func(int, int) { panic("broken worker") })
}
