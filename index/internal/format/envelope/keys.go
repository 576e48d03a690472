package envelope

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"braid/index/internal/scan"
)

// keyNames lists the keys of each role, the best first. Case and punctuation do not count, "kubernetes" is "k8s",
// and the outerKeys are left off: "pod_name" is also "PodName", "_source.pod.name" and "resource.labels.pod_name".
var keyNames = [roles]string{
	Line: `_raw textPayload log LogMessage LogEntry log_s body message msg event.original short_message content line event text
		RenderedDescription`,
	Time: `__REALTIME_TIMESTAMP timeUnixNano tsNs _messagetimems timestamp time ts _messagetime TimeCreated TimeGenerated date_and_time datetime date
		observedTimeUnixNano receiveTimestamp ingestionTime`,
	Level: `severityNumber severityText LevelDisplayName EntryType level log.level severity lvl levelname detected_level
		PRIORITY status`,
	Host: `k8s.node.name k8s.host k8s.node k8s.pod_node_name node_name node compute.googleapis.com/resource_name MachineName Computer
		host.name host.hostname host _sourcehost`,
	Namespace: `k8s.namespace.name k8s.namespace k8s.pod.namespace PodNamespace namespace_name kube_namespace namespace`,
	Pod:       `k8s.pod.name k8s.pod pod_name pod`,
	UID:       `k8s.pod.uid k8s.pod_id pod_uid`,
	Container: `k8s.container.name k8s.container container_name container`,
	Program:   `SYSLOG_IDENTIFIER systemd.u.SYSLOG_IDENTIFIER _COMM _SYSTEMD_UNIT unit ProviderName winlog.provider_name component service.name service app`,
	Subsystem: `subsystem logger logger_name log.logger`,
	Stream:    `_PID stream log.iostream`,
	Tag:       `logtag _p`,
	Path:      `log.file.path filename source logStream logStreamName logName`,
}

// outerKeys hold a record, or its labels, and say nothing of the keys inside them.
var outerKeys = strings.Fields(`source result fields labels resource attributes stream properties event jsonpayload record
	resourceattributes logattributes resourcesstring attributesstring`)

// bookkeeping holds the keys that platforms add for their own use. As fields they would crowd every row of the timeline.
var bookkeeping = sync.OnceValue(func() []string {
	return strings.Fields(`preview offset lastrow linecount punct splunk_server sourcetype index eventtype timestartpos timeendpos
		insertId type id sort eventId @ptr @version agent ecs input traceFlags flags SYSLOG_FACILITY
		Data Index Category CategoryNumber ReplacementStrings InstanceId TimeWritten
		kubernetes.annotations kubernetes.docker_id kubernetes.container_hash`)
})

// isBookkeeping reports whether a platform's key is left to the raw text. So are its spare times and names.
func isBookkeeping(name string, k key) bool {
	return k.role > Line && k.role != Path || strings.HasPrefix(name, "_") || strings.HasPrefix(name, "date_") || slices.Contains(bookkeeping(), name)
}

// platforms are known by their keys: all those that any one mark joins with "+".
var platforms = []struct {
	name  string
	marks []string
	keys  map[string]Role // these outrank the table, since elsewhere they mean something else
}{
	{name: journalName, marks: []string{"__REALTIME_TIMESTAMP"}},
	{name: "sumo logic", marks: []string{"_messagetimems", "_messagetime"}},
	{name: splunkName, marks: []string{"_raw", "sourcetype+event"}},
	{name: "elasticsearch", marks: []string{"_source", "_index"}},
	{name: "otlp", marks: []string{"resourceLogs", "resource_logs"}},
	{name: "google cloud", marks: []string{"insertId", "textPayload", "jsonPayload"}},
	{name: "cloudwatch", marks: []string{"@logStream", "logStreamName", "ingestionTime", "@ptr", "logEvents"}},
	{name: "loki", marks: []string{"line+labels", "line+fields+timestamp", "Line+tsNs", "stream+values"}, keys: map[string]Role{"line": Line}},
	{name: "azure monitor", marks: []string{"LogMessage", "LogEntry"}},
	{name: "azure diagnostics", marks: []string{"operationName+category+resourceId"}, keys: map[string]Role{"category": Program}},
	{name: gelfName, marks: []string{"short_message+host"}},
	{name: "beats", marks: []string{"@timestamp+agent+ecs", "@timestamp+winlog"}},
	{name: windowsName, marks: []string{"MachineName", "ProviderName", "EntryType", "Event ID"}},
	{name: "stern", marks: []string{"podName+containerName+nodeName"}},
	{name: "shipped journal", marks: []string{"MESSAGE+_HOSTNAME"}},
	{name: fluentName, marks: []string{"kubernetes+pod_name", "kubernetes+pod", "kubernetes.pod_name", "log"}},
}

const (
	journalName = "journal"
	splunkName  = "splunk"
	windowsName = "windows events"
	fluentName  = "fluent bit"
	gelfName    = "gelf"
)

func platformOf(seen map[string]bool) string {
	for _, p := range platforms {
		for _, mark := range p.marks {
			if !slices.ContainsFunc(strings.Split(mark, "+"), func(name string) bool { return !seen[name] }) {
				return p.name
			}
		}
	}
	return ""
}

func platformKeys(name string) map[string]key {
	keys := map[string]key{}
	for _, p := range platforms {
		if p.name == name {
			for spelling, role := range p.keys {
				keys[spelling] = key{role: role, rank: bestRank}
			}
		}
	}
	return keys
}

// rank orders the keys of one role. Higher is better, and 0 is no key.
type rank uint8

const bestRank rank = 255

// key is what a name stands for.
type key struct {
	role  Role
	rank  rank
	name  string // as the table spells it
	inner bool   // some longer name starts with this one, so an object under it is worth walking
}

// mayBeEmpty reports whether an empty value stands for a blank line. An empty message leaves the other keys to speak.
func (k key) mayBeEmpty() bool { return k.role == Line && (k.name == "" || k.name == "log") }

var keyTable = sync.OnceValue(func() map[string]key {
	table := map[string]key{}
	for role, names := range keyNames {
		for i, name := range strings.Fields(names) {
			addKey(table, key{role: Role(role), rank: bestRank - 1 - rank(i), name: name})
		}
	}
	return table
})

func addKey(table map[string]key, k key) {
	canonical := string(appendCanonical(nil, scan.BytesOf(k.name), false))
	k.inner = table[canonical].inner
	table[canonical] = k
	for i := range canonical {
		start := table[canonical[:i]]
		start.inner = true
		table[canonical[:i]] = start
	}
}

// appendCanonical extends the canonical name of an object by one of its keys, which may be dotted.
func appendCanonical(path, name []byte, isObject bool) []byte {
	for more := true; more; {
		var segment []byte
		segment, name, more = bytes.Cut(name, []byte("."))
		start := len(path)
		for _, c := range segment {
			if scan.IsLetter(c) {
				path = append(path, c|0x20)
			} else if scan.IsDigit(c) || c == '/' || c >= utf8.RuneSelf {
				path = append(path, c)
			}
		}
		switch {
		case start > 0:
		case (more || isObject) && slices.Contains(outerKeys, scan.View(path)):
			path = path[:0]
		case scan.HasPrefix(path, "kubernetes"):
			path = append(append(path[:0], "k8s"...), path[len("kubernetes"):]...)
		}
	}
	return path
}

func (r *Reader) lookUp(canonical []byte) key {
	k := keyTable()[string(canonical)]
	if own, ok := r.plan.keys[string(canonical)]; ok {
		if own.inner = own.inner || k.inner; own.role != noRole {
			return own
		}
		k.inner = true
	}
	return k
}
