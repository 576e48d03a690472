package incident

import "time"

// How long and how often an incident has been logged tells today's trouble from what people live with.

// isChronic reports whether the incident has no onset. What a program has said ever since it started is seldom today's trouble.
func (in *Incident) isChronic() bool { return in.Intervals[0].Chronic }

// isBackground reports whether it has no onset in a log that is long enough to show one.
func (in *Incident) isBackground() bool { return in.isChronic() && in.Last.Sub(in.First) >= time.Hour }

// isStale reports whether the incident has gone on for days, so that people have lived with it.
func (in *Incident) isStale() bool { return in.Ongoing() && in.Last.Sub(in.First) > 48*time.Hour }

// isMuchNewerThan reports whether both go on, and other had for long when in began. The newer is likelier to be why the bundle was collected.
// What has no span is dated only by the collection.
func (in *Incident) isMuchNewerThan(other *Incident) bool {
	earlier := in.First.Sub(other.First)
	return in.Ongoing() && other.Ongoing() && in.Last.After(in.First) && !other.First.IsZero() && earlier > max(15*time.Minute, in.Last.Sub(in.First))
}

// isLoud reports whether the incident's latest stretch has many records, and one every few minutes at least.
func (in *Incident) isLoud() bool {
	const many, every = 10, 2 * time.Minute
	latest := in.Latest()
	return latest.Times >= many && latest.Last.Sub(latest.First) <= time.Duration(latest.Times)*every
}

// isRare reports whether the incident's latest stretch has a few records, minutes apart.
func (in *Incident) isRare() bool {
	latest := in.Latest()
	return !in.isLoud() && latest.Last.Sub(latest.First) > time.Duration(latest.Times-1)*3*time.Minute
}
