package envelope

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"braid/index/internal/format/level"
	"braid/index/internal/format/stamp"
	"braid/index/internal/scan"
	"braid/model"
)

func (r *Reader) readTime(value []byte) stamp.Stamp {
	if when := r.plan.time.Read(value); when.Kind != stamp.None {
		return when
	}
	if when, end := stamp.ReadAny(value, r.layout.DateOrder); end > 0 {
		return when
	}
	return stamp.OfValue(value)
}

// windowsLevels are the numbers of Get-WinEvent's Level and of Get-EventLog's EntryType, which differ.
var windowsLevels = map[string]map[int]model.Severity{
	"level":     {0: model.Info, 1: model.Fatal, 2: model.Error, 3: model.Warning, 4: model.Info, 5: model.Debug},
	"EntryType": {0: model.Info, 1: model.Error, 2: model.Warning, 4: model.Info},
}

func (r *Reader) readLevel(k key, value []byte) model.Severity {
	value = bytes.TrimSpace(value)
	if r.plan.levels != nil {
		if severity, ok := r.plan.levels[strings.ToLower(scan.View(value))]; ok {
			return severity
		}
	}
	switch number, err := strconv.Atoi(strings.TrimSuffix(scan.View(value), ".0")); {
	case (k.name == "PRIORITY" || r.layout.Name == gelfName) && len(value) == 1:
		return level.Syslog(value[0])
	case r.layout.Name == windowsName && err == nil && windowsLevels[k.name][number] != model.Unknown:
		return windowsLevels[k.name][number]
	case k.name == "severityNumber" && err == nil:
		return level.OpenTelemetry(number)
	case k.name == "severityNumber": // SEVERITY_NUMBER_WARN
		return level.OfValue(value[bytes.LastIndexByte(value, '_')+1:])
	case k.name == "status": // only Datadog's is a level
		return level.Named(value)
	}
	severity := level.OfValue(value)
	if severity == model.Unknown {
		r.UnknownLevel = value
	}
	return severity
}

// podLogPath matches the two places at which a kubelet keeps a container's log.
var podLogPath = sync.OnceValue(func() *regexp.Regexp {
	const name = `[a-z0-9][a-z0-9.-]*`
	return regexp.MustCompile(`containers[/.](?P<pod>` + name + `)_(?P<namespace>` + name + `)_(?P<container>` + name + `)-[0-9a-f]{64}\.log` +
		`|pods/(?P<namespace>` + name + `)_(?P<pod>` + name + `)_[0-9a-f-]+/(?P<container>` + name + `)/`)
})

// takeNamesFromPath fills in the pod or program from the file or stream that the line was collected from.
func (e *Envelope) takeNamesFromPath() {
	path := e.Parts[Path]
	if path == nil || e.Parts[Pod] != nil {
		return
	}
	if bytes.IndexByte(path, '_') >= 0 {
		for i, group := range podLogPath().FindSubmatch(path) {
			if role := roleNamed[podLogPath().SubexpNames()[i]]; role != noRole && group != nil {
				e.Parts[role] = group
			}
		}
	}
	if e.Parts[Program] != nil || bytes.IndexByte(path, ':') > 1 { // Splunk's "http:token" names no program
		return
	}
	name := path[bytes.LastIndexAny(path, `/\`)+1:]
	name, _, _ = bytes.Cut(name, []byte(".log"))
	name, _, _ = bytes.Cut(name, []byte(".googleapis.com"))
	const idLength = len("-") + 32 // EKS names a stream "kube-apiserver-" and an id
	if cut := len(name) - idLength; cut > 0 && bytes.LastIndexByte(name, '-') == cut {
		name = name[:cut]
	}
	e.Parts[Program] = name
}
