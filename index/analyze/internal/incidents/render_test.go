package incidents

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"text/template"
	"time"
)

// form is what someone collected.
type form string

const (
	asObjects form = "objects" // objects, events and pods' logs
	asText    form = "text"    // kubectl get and describe, and pods' logs
	asLogs    form = "logs"    // journals and pods' logs
)

// A kind has the templates KIND.yaml, KIND.header and KIND.row, and may have KIND.describe and KIND.script.
var kinds = template.Must(template.New("").Option("missingkey=zero").Funcs(template.FuncMap{
	"ago": ago, "age": age, "uid": uid, "lower": strings.ToLower,
	"iso":   func(t time.Time) string { return t.Format(time.RFC3339) },
	"date":  func(t time.Time) string { return t.Format(time.RFC1123Z) },
	"quote": func(text string) string { return fmt.Sprintf("%q", strings.ReplaceAll(text, "~", replicaSuffix)) },
}).ParseGlob("testdata/kinds/*.tmpl"))

func age(t time.Time) string {
	switch d := collectedAt.Sub(t); {
	case d < 2*time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < 3*time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	default:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
}

func uid(p parameters) string {
	sum := sha256.Sum256([]byte(p.Name()))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// execute gives nothing where a kind has no such template.
func execute[T parameters | event | []event](name string, data T) string {
	var text strings.Builder
	if kinds.Lookup(name) == nil {
		return ""
	}
	if err := kinds.ExecuteTemplate(&text, name, data); err != nil {
		panic(err)
	}
	return strings.TrimLeft(text.String(), "\n")
}

// render gives the files of a bundle by their paths.
func (c cluster) render(f form) map[string]string {
	script := c.script
	for _, o := range c.objects {
		script += execute(o["kind"]+".script", o)
	}
	entries := parseScript(script)
	files := c.renderLogs(f, logsOf(entries))
	switch f {
	case asObjects:
		for _, o := range c.objects {
			files["resources.yaml"] += execute(o["kind"]+".yaml", o)
		}
		for _, e := range eventsOf(entries) {
			files["events.yaml"] += execute("Event.yaml", e)
		}
	case asText:
		files["kubectl.txt"] = c.renderText(eventsOf(entries))
	}
	return files
}

func (c cluster) renderLogs(f form, logs map[string][]logLine) map[string]string {
	files := map[string]string{}
	for writer, lines := range logs {
		name, suffix, _ := strings.Cut(writer, ":")
		var path, layout, prefix string
		i := slices.IndexFunc(c.objects, func(p parameters) bool { return p["kind"] == "Pod" && p.Namespace()+"/"+p.Name() == name })
		switch isPod := strings.Contains(name, "/"); {
		case isPod && i < 0:
			panic("no pod is called " + name)
		case isPod && f == asLogs:
			pod, run := c.objects[i], map[string]int{"previous": 0, "": 1}[suffix]
			path = fmt.Sprintf("nodes/%s/var/log/pods/%s_%s_%s/%s/%d.log", pod["node"], pod.Namespace(), pod.Name(), uid(pod), pod.App(), run)
			layout, prefix = time.RFC3339Nano, " stderr F "
		case isPod:
			pod, run := c.objects[i], map[string]string{"previous": "previous", "": "current"}[suffix]
			path = fmt.Sprintf("namespaces/%s/pods/%s/%s/%[3]s/logs/%s.log", pod.Namespace(), pod.Name(), pod.App(), run)
			layout, prefix = time.RFC3339Nano, " "
		case f == asLogs:
			path = fmt.Sprintf("nodes/%s/%s.log", name, suffix)
			layout, prefix = "2006-01-02T15:04:05.000000-07:00", strings.Replace(fmt.Sprintf(" %s %s[812]: ", name, suffix), "kernel[812]", "kernel", 1)
		default:
			continue
		}
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(line.time.Format(layout) + prefix + line.text + "\n")
		}
		files[path] = text.String()
	}
	return files
}

func (c cluster) renderText(events []event) string {
	tables, descriptions := map[string]string{}, map[string]string{}
	for _, o := range c.objects {
		kind := o["kind"]
		tables[kind] += execute(kind+".row", o)
		if text := execute(kind+".describe", o); text != "" {
			own := slices.DeleteFunc(slices.Clone(events), func(e event) bool { return e.Kind != kind || e.Object.Name() != o.Name() })
			descriptions[kind] += text + execute("Event.describe", own) + "\n\n"
		}
	}
	for _, e := range events {
		tables["Event"] += execute("Event.row", e)
	}
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 8, 3, ' ', 0)
	for _, kind := range slices.Sorted(maps.Keys(tables)) {
		if tables[kind] != "" {
			fmt.Fprintln(aligned, execute(kind+".header", parameters{})+tables[kind])
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(descriptions)) {
		fmt.Fprintf(aligned, "$ kubectl describe %s -A\n%s", strings.ToLower(kind), descriptions[kind])
	}
	if err := aligned.Flush(); err != nil {
		panic(err)
	}
	return text.String()
}
