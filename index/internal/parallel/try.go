package parallel

import (
	"context"
	"fmt"
)

// Try is Each for work that the user can do without: a panic becomes an error, and braid goes on.
func Try(ctx context.Context, tasks int, do func(worker, task int)) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return Each(ctx, tasks, do)
}
