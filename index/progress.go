package index

import (
	"context"
	"time"
)

// Progress is how far Open has come.
type Progress struct {
	Fraction float64 // 0 to 1; negative while the size of the input is not known
	Bytes    int64
	Records  int
}

// tick is how often Open reports progress, and the earliest that it publishes a snapshot.
const tick = 10 * time.Millisecond

// snapshot describes the last provisional index.
type snapshot struct {
	records int
	at      time.Time
	took    time.Duration
}

// isDue reports whether another snapshot is worth its time. Each resolves every record again, so it waits for eight
// times the records, unless the end is near; or, where input trickles in, for a second and ten times what the last took.
// Past half way, one would cost nearly as much memory as the final index, so it must be slow going.
func (last snapshot) isDue(now Progress) bool {
	switch {
	case now.Records == last.records:
		return false
	case last.records == 0:
		return true
	case now.Fraction > 0.5:
		return time.Since(last.at) > max(3*time.Second, 10*last.took)
	}
	return now.Records >= 8*last.records && now.Fraction < 0.25 || time.Since(last.at) > max(time.Second, 10*last.took)
}

// watch reports progress and publishes snapshots until the last piece is in.
func (o *opening) watch(ctx context.Context, done <-chan struct{}) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
		}
		progress := o.progress()
		if o.opts.OnProgress != nil {
			o.opts.OnProgress(progress)
		}
		if o.opts.OnSnapshot != nil && o.published.isDue(progress) {
			o.publish(ctx)
		}
	}
}

func (o *opening) progress() Progress {
	fraction, loaded := o.bundle.Progress(), o.loader.Progress()
	if fraction > 0 {
		fraction *= float64(loaded.ParsedBytes) / float64(max(loaded.FoundBytes, 1))
	}
	return Progress{Fraction: fraction, Bytes: loaded.ParsedBytes, Records: loaded.Records}
}

func (o *opening) publish(ctx context.Context) {
	start := time.Now()
	table, err := o.resolve(ctx)
	if err != nil {
		return // the next snapshot or Open itself will do better, or say why not
	}
	table.Provisional = true
	o.published = snapshot{records: table.IDs, at: time.Now(), took: time.Since(start)}
	o.opts.OnSnapshot(o.indexOf(table))
}
