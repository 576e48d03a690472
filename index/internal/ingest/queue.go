package ingest

import (
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/format"
)

// job is the unparsed rest of a source.
type job struct {
	source  *bundle.Source
	from    format.Position
	dialect format.Dialect // known once the first piece has been cut
}

// queue hands out jobs, oldest first. It has no bound, because workers add to it and must never wait to.
type queue struct {
	finished chan struct{} // closed when no job is left or can come

	mu      sync.Mutex
	changed sync.Cond
	jobs    []job
	open    int // jobs not yet done, and 1 for the walk
	ended   bool
}

func newQueue() *queue {
	q := &queue{finished: make(chan struct{}), open: 1}
	q.changed.L = &q.mu
	return q
}

func (q *queue) put(j job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, j)
	q.open++
	q.changed.Signal()
}

// take waits for a job. The caller calls done when it has finished it.
func (q *queue) take() (job, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.jobs) == 0 && !q.ended {
		q.changed.Wait()
	}
	if q.ended {
		return job{}, false
	}
	j := q.jobs[0]
	q.jobs = q.jobs[1:]
	return j, true
}

func (q *queue) done() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.open--; q.open == 0 {
		q.end()
	}
}

func (q *queue) abandon() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.end()
}

func (q *queue) end() {
	if !q.ended {
		q.ended = true
		close(q.finished)
		q.changed.Broadcast()
	}
}
