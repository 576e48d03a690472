package jobs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

func settle(r *Runner) {
	for !r.Idle() {
		<-r.Wake()
		r.Deliver()
	}
}

func untilCancelled(ctx context.Context) (string, error) {
	<-ctx.Done()
	return "old", ctx.Err()
}

func TestNewestJobWins(t *testing.T) {
	r := NewRunner()
	var got []string
	note := func(result string, _ error) { got = append(got, result) }
	Start(r, Job{Slot: "filter"}, untilCancelled, note)
	Start(r, Job{Slot: "filter"}, func(context.Context) (string, error) { return "new", nil }, note)
	settle(r)
	stopped := r.Stop(time.Minute)
	if r.Deliver(); !stopped || !slices.Equal(got, []string{"new"}) {
		t.Errorf("stopped %v, delivered %q", stopped, got)
	}
}

func TestCancelledJobStillReports(t *testing.T) {
	r := NewRunner()
	var got error
	Start(r, Job{Slot: "save"}, untilCancelled, func(_ string, err error) { got = err })
	r.Cancel("save")
	if settle(r); !errors.Is(got, context.Canceled) {
		t.Errorf("got %v", got)
	}
}

func TestPanicReachesTheOwner(t *testing.T) {
	defer func() {
		if report, _ := recover().(string); !strings.Contains(report, "broken") || !strings.Contains(report, "jobs_test.go") {
			t.Errorf("report: %q", report)
		}
	}()
	r := NewRunner()
	Start(r, Job{}, func(context.Context) (int, error) { panic("broken") }, nil)
	settle(r)
}
