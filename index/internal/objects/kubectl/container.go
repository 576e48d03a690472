package kubectl

import (
	"cmp"
	"strings"
)

var containerFields = []field{
	{"Image", "image", asText},
	{"Command", "command", asLines},
	{"Args", "args", asLines},
	{"Port", "ports", asContainerPorts},
	{"Ports", "ports", asContainerPorts},
	{"Liveness", "livenessProbe", asProbe},
	{"Readiness", "readinessProbe", asProbe},
	{"Startup", "startupProbe", asProbe},
	{"Environment Variables from", "envFrom", asEnvSources},
	{"Mounts", "volumeMounts", asMounts},
	{"Volume Mounts", "volumeMounts", asMounts}, // until 1.5
}

func readContainer(e *entry) mapping {
	c := mapping{"name": text(e.key)}.fill(e, containerFields)
	c.set("resources.limits", e.child("Limits").pairs())
	c.set("resources.requests", e.child("Requests").pairs())
	for _, variable := range cmp.Or(e.child("Environment"), e.child("Environment Variables")).entries() {
		if variable.key != "" {
			c.append("env", readVariable(variable))
		}
	}
	return c
}

func asLines(s string) value {
	var lines list
	for line := range strings.Lines(s) {
		lines = append(lines, text(strings.TrimSuffix(line, "\n")))
	}
	return lines
}

// A port's name is printed only since 1.34.
var containerPort = lazily(`(\d+)/([A-Z]+)(?: \(([^)]+)\))?`)

func asContainerPorts(s string) value {
	var ports list
	for _, match := range containerPort().FindAllStringSubmatch(s, -1) {
		port := mapping{"containerPort": asNumber(match[1]), "protocol": text(match[2])}
		port.set("name", asText(match[3]))
		ports = append(ports, port)
	}
	return ports
}

var (
	probeTiming = lazily(`(?s)^(\S+) (.*?) ?delay=(\d+)s timeout=(\d+)s period=(\d+)s (?:#success|successThreshold)=(\d+) (?:#failure|failureThreshold)=(\d+)`)
	probeTarget = lazily(`^(?:(https?)://)?(\[[^\]]*\]|[^:]*):([\w-]+)(\S*)`)
)

// asProbe reads "http-get http://:8080/healthz delay=0s timeout=1s period=10s #success=1 #failure=3".
func asProbe(s string) value {
	match := probeTiming().FindStringSubmatch(s)
	if match == nil {
		return nil
	}
	probe := mapping{}
	for i, key := range [...]string{"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"} {
		probe.set(key, asNumber(match[3+i]))
	}
	handler, known := map[string]string{"http-get": "httpGet", "tcp-socket": "tcpSocket", "grpc": "grpc"}[match[1]]
	if target := probeTarget().FindStringSubmatch(match[2]); known && target != nil {
		probe.set(handler+".scheme", asText(strings.ToUpper(target[1])))
		probe.set(handler+".host", asText(strings.TrimSuffix(target[2], "<pod>")))
		probe.set(handler+".port", asPort(target[3]))
		probe.set(handler+".path", asText(strings.ReplaceAll(target[4], "%3F", "?")))
	} else if match[1] == "exec" {
		probe.set("exec.command", list{text(strings.TrimSuffix(strings.TrimPrefix(match[2], "["), "]"))})
	}
	return probe
}

var (
	keyReference   = lazily(`^<set to the key '(.*)' (in secret|of config map) '(.*)'>(?: +Optional: (true|false))?`)
	fieldReference = lazily(`\(v1:(\S+)\)$`)
	envSource      = lazily(`(?m)^(\S+) +(Secret|ConfigMap)(?: with prefix '(.*)')? +Optional: (true|false)`)
	mount          = lazily(`(?m)^(.+) from (\S+) \((r[ow])(?:,path="(.*)")?\)`)
)

func readVariable(e *entry) mapping {
	variable := mapping{"name": text(e.key)}
	if match := keyReference().FindStringSubmatch(e.value); match != nil {
		source := map[string]string{"in secret": "secretKeyRef", "of config map": "configMapKeyRef"}[match[2]]
		variable.set("valueFrom."+source, mapping{"key": text(match[1]), "name": text(match[3]), "optional": boolean(match[4] == "true")})
	} else if match := fieldReference().FindStringSubmatch(e.value); match != nil {
		variable.set("valueFrom.fieldRef.fieldPath", text(match[1]))
	} else {
		variable.set("value", asText(e.value))
	}
	return variable
}

func asEnvSources(s string) value {
	var sources list
	for _, match := range envSource().FindAllStringSubmatch(s, -1) {
		key := map[string]string{"Secret": "secretRef", "ConfigMap": "configMapRef"}[match[2]]
		source := mapping{key: mapping{"name": text(match[1]), "optional": boolean(match[4] == "true")}}
		source.set("prefix", asText(match[3]))
		sources = append(sources, source)
	}
	return sources
}

func asMounts(s string) value {
	var mounts list
	for _, match := range mount().FindAllStringSubmatch(s, -1) {
		m := mapping{"mountPath": text(match[1]), "name": text(match[2]), "readOnly": boolean(match[3] == "ro")}
		m.set("subPath", asText(match[4]))
		mounts = append(mounts, m)
	}
	return mounts
}

var containerStatusFields = []field{
	{"Container ID", "containerID", asText},
	{"Image", "image", asText},
	{"Image ID", "imageID", asText},
	{"Ready", "ready", asBoolean},
	{"Restart Count", "restartCount", asNumber},
}

func readContainerStatuses(containers *entry) (statuses list) {
	for _, c := range containers.entries() {
		if c.has("State") {
			statuses = append(statuses, readContainerStatus(c))
		}
	}
	return statuses
}

func readContainerStatus(c *entry) mapping {
	status := mapping{"name": text(c.key)}.fill(c, containerStatusFields)
	status.set("state", readState(c.child("State")))
	status.set("lastState", readState(c.child("Last State")))
	return status
}

var stateFields = []field{
	{"Reason", "reason", asText},
	{"Message", "message", asText},
	{"Exit Code", "exitCode", asNumber},
	{"Signal", "signal", asNumber},
	{"Started", "startedAt", asTime},
	{"Finished", "finishedAt", asTime},
}

func readState(e *entry) value {
	if e == nil || e.value == "" {
		return nil
	}
	return mapping{strings.ToLower(e.value): mapping{}.fill(e, stateFields)}
}
