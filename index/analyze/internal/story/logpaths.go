package story

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"braid/index/analyze/internal/matching"
	"braid/model"
)

// attempt is the nth run of a container, as the path of its log says: .../NAME/N.log.
type attempt struct {
	container string
	n         int
}

// logsRead returns when the kubelet first read the log of each run. It reads that of a run that has failed,
// for a termination message, just before it reports the exit.
func (t *teller) logsRead(s *matching.Session) map[attempt]time.Time {
	read := map[attempt]time.Time{}
	sel := s.Select(model.And(s.Index.Pods()[t.pod].Query(), model.Text("Finished parsing log file")))
	for i := range sel.Len() {
		folder, file := path.Split(t.at.At(sel.Row(i)).Field("path"))
		n, err := strconv.Atoi(strings.TrimSuffix(file, ".log"))
		if a := (attempt{strings.Clone(path.Base(folder)), n}); err == nil && folder != "" && read[a].IsZero() {
			read[a] = t.at.Header().Time
		}
	}
	return read
}

// nameByLogPaths pairs the failures that the kubelet saw together with the logs that it read just then.
// Of several, a run cannot be one that began only after it was seen; what that leaves in doubt stays unnamed.
func nameByLogPaths(names map[string]string, lives []*life, read map[attempt]time.Time) {
	failed := slices.DeleteFunc(slices.Clone(lives), func(l *life) bool { return !l.failed })
	slices.SortStableFunc(failed, func(a, b *life) int { return a.exited.Compare(b.exited) })
	for len(failed) > 0 && len(read) > 0 {
		count, when := 1, failed[0].exited
		for count < len(failed) && failed[count].exited.Sub(when) <= sameLook {
			count++
		}
		together := failed[:count]
		failed = failed[count:]
		var logs []attempt
		for a, at := range read {
			if before := when.Sub(at); before >= 0 && before <= 2*sameLook {
				logs = append(logs, a)
			}
		}
		if len(logs) != len(together) {
			continue
		}
		for range together { // each pass may free the next
			for _, l := range together {
				possible := slices.DeleteFunc(slices.Clone(logs), func(a attempt) bool {
					previous := read[attempt{a.container, a.n - 1}]
					return !previous.IsZero() && l.seen.Sub(previous) <= 2*sameLook
				})
				if names[l.id] == "" && len(possible) == 1 {
					names[l.id] = possible[0].container
				}
				logs = slices.DeleteFunc(logs, func(a attempt) bool { return a.container == names[l.id] })
			}
		}
	}
}
