package payload

import (
	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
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
	k.loggerAhead = loggerKey.In(rest)
	return !k.loggerAhead
}

var loggerKey = scan.NewLiteral("logger")

// IsTimeOrLevelKey reports whether programs use key for a record's time or level.
func IsTimeOrLevelKey(key []byte) bool { return roleOf(key) == timeRole || roleOf(key) == levelRole }
