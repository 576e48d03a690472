package payload

import (
	"bytes"
	"slices"
	"strconv"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/jsonwalk"
	"braid/index/internal/scan"
	"braid/model"
)

// otherKeys are the rarer names of a header's parts in JSON. Programs also use some of them for ordinary
// fields, so they count only in a line that lacks the usual key, and they stay among its fields.
type otherKeys struct {
	severity model.Severity
	when     stamp.Stamp
	message  []byte
	logger   []byte
	used     [roles][]byte // the key that gave each part
}

// read looks for the parts that seen lacks.
func (o *otherKeys) read(object []byte, seen *[roles]bool) {
	isMongo := scan.HasPrefix(object, `{"t":{"$date"`)
	for m := jsonwalk.Members(object); m.Next(); {
		r, value := otherRoleOf(m.Key, isMongo), m.Value
		if r == fieldRole || seen[r] || o.used[r] != nil {
			continue
		}
		found := m.IsString
		switch r {
		case levelRole:
			if string(m.Key) == "log" { // Elastic's {"log":{"level":"warn"}}
				value = jsonwalk.Member(m.Raw(), "level")
			}
			switch {
			case string(m.Key) == "levelno" && len(value) == 2 && value[1] == '0' && '1' <= value[0] && value[0] <= '5': // Python
				o.severity = model.Severity(value[0] - '0')
			case string(m.Key) == "level" && len(value) == 1 && jsonwalk.Member(object, "short_message") != nil: // GELF
				o.severity = level.Syslog(value[0])
			default:
				o.severity = level.OfValue(value)
			}
			found = o.severity != model.Unknown
		case timeRole:
			if when := stampOfJSON(value, 2); when.Kind != stamp.None {
				o.when, o.used[r] = when, m.Key
			}
			continue
		case messageRole:
			if o.message = value; string(m.Key) == "fields" { // Rust's tracing
				o.message = jsonwalk.Member(m.Raw(), "message")
				found = o.message != nil
			}
		case loggerRole:
			o.logger = value
		}
		if found {
			o.used[r] = m.Key
		}
	}
	if !seen[messageRole] && o.used[messageRole] == nil && !seen[timeRole] && o.used[timeRole] == nil { // a dump of settings has a logLevel too
		*o = otherKeys{}
	}
}

func otherRoleOf(key []byte, isMongo bool) role {
	switch string(key) {
	case "log_level", "loglevel", "logLevel", "LogLevel", "level_name", "levelName", "severity_text", "severityText", "SeverityText", "SEVERITY",
		"error_severity", "@l", "L", "lv", "log", "levelno", "level":
		return levelRole
	case "t", "time", "timestamp", "@t", "T", "date", "datetime", "dateTime", "date_time", "eventTime", "timeMillis", "instant", "time_local",
		"time_iso8601", "start_time", "StartUTC", "log_time", "created", "timeStamp", "TimeStamp", "TIMESTAMP":
		return timeRole
	case "@m", "@mt", "M", "MESSAGE", "event", "short_message", "RenderedMessage", "MessageTemplate", "formattedMessage", "fields":
		return messageRole
	case "loggerName", "log.logger", "Category", "SourceContext", "N":
		return loggerRole
	}
	if isMongo && string(key) == "s" {
		return levelRole
	} else if isMongo && string(key) == "c" {
		return loggerRole
	}
	return fieldRole
}

// stampOfJSON reads a time that may be an object: {"$date":...}, {"seconds":...,"nanos":...} or log4j's instant.
func stampOfJSON(value []byte, depth int) stamp.Stamp {
	when := stamp.OfValue(value)
	for m := jsonwalk.Members(value); depth > 0 && m.Next(); {
		switch string(m.Key) {
		case "$date", "$numberLong", "seconds", "epochSecond":
			when = stampOfJSON(m.Value, depth-1)
		case "nanos", "nanoOfSecond":
			nanos, _ := strconv.ParseUint(scan.View(m.Value), 10, 30)
			when.Nanos, when.Digits = when.Nanos+int64(nanos), 9
		}
	}
	return when
}

// isUsed reports whether key gave the time, level or message.
func (o *otherKeys) isUsed(key []byte) bool {
	return string(key) != "log" && string(key) != "fields" && slices.ContainsFunc(o.used[:loggerRole], func(used []byte) bool { return used != nil && bytes.Equal(used, key) })
}
