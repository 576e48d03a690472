package payload

import (
	"braid/index/internal/format/level"
	"braid/index/internal/format/logfmt"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// role is what a key of a JSON or logfmt payload is for.
type role uint8

const (
	fieldRole role = iota
	levelRole
	timeRole
	messageRole
	loggerRole
	callerRole
	roles
)

func roleOf(key []byte) role {
	switch string(key) {
	case "level", "lvl", "severity", "levelname", "log.level", "Level", "LEVEL", "Severity", "@level":
		return levelRole
	case "time", "ts", "t", "timestamp", "@timestamp", "asctime", "Time", "TIME", "Timestamp":
		return timeRole
	case "msg", "message", "Msg", "MSG", "Message", "@message":
		return messageRole
	case "logger", "logger_name":
		return loggerRole
	case "caller":
		return callerRole
	}
	return fieldRole
}

// keyed gathers the header of a payload that gives it as keys. The first usable value of each role counts.
type keyed struct {
	Header
	seen        [roles]bool
	loggerAhead bool
}

// take reports whether the key belongs to the header, and so is not a field.
func (k *keyed) take(r role, value []byte) bool {
	if r == fieldRole || k.seen[r] {
		return false
	}
	switch r {
	case levelRole:
		if k.Severity = level.OfValue(value); k.Severity == model.Unknown {
			k.UnknownLevel = value
			return false
		}
	case timeRole:
		if k.Inner = stamp.OfValue(value); k.Inner.Kind == stamp.None {
			return false
		}
	case loggerRole:
		k.Subsystem = value
	case callerRole:
		k.Caller = value
	}
	k.seen[r] = true
	return true
}

// suffices reports whether the index has all it needs, so that the other keys can go unread.
func (k *keyed) suffices(rest []byte) bool {
	return k.seen[levelRole] && (k.seen[timeRole] || !k.needsStamp()) && (k.seen[loggerRole] || k.lacksLogger(rest))
}

func (k *keyed) lacksLogger(rest []byte) bool {
	if k.loggerAhead {
		return false
	}
	k.loggerAhead = LoggerKey.In(rest)
	return !k.loggerAhead
}

// LoggerKey is in any line that names its logger.
var LoggerKey = scan.NewLiteral("logger")

// Opening returns how much of a line of JSON or logfmt gave h its level and logger, and where its own time stands in that.
// Under an exact stamp, any line that opens so has the same header, unless a LoggerKey follows. The length is 0 where that is not so.
func (h *Header) Opening(text []byte) (length int, clock scan.Span) {
	var k keyed
	next := func(key, value []byte, end int) (done bool) {
		if r := roleOf(key); k.take(r, value) && r == timeRole {
			clock = scan.Span{Start: max(0, end-len(value)-len(`"`)), End: end}
		}
		if done = k.seen[levelRole] && (k.seen[loggerRole] || h.Subsystem == nil); done && end < len(text) {
			length = end + 1
		}
		return done
	}
	switch {
	case h.needsStamp():
	case h.Format == &Logfmt:
		for p := (logfmt.Pairs{Text: text}); p.Next() && !next(p.Key, p.Value, p.End); {
		}
	case h.Format == &jsonObject:
		for m := jsonwalk.Members(text); m.Next() && !next(m.Key, m.Value, m.End); {
		}
	}
	return length, clock
}

// IsTimeOrLevelKey reports whether programs use key for a record's time or level.
func IsTimeOrLevelKey(key []byte) bool { return roleOf(key) == timeRole || roleOf(key) == levelRole }
