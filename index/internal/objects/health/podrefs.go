package health

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"braid/index/internal/objects"
	"braid/model"
)

// broken adds the fact of a reference that leads nowhere, once. No object says when it broke.
func (j *judge) broken(severity model.Severity, reason, target, headline string, more ...string) {
	if !slices.ContainsFunc(j.facts, func(f Fact) bool { return f.Headline == headline }) {
		j.add(Fact{
			Severity: severity, Aspect: aspectReference, Status: "Broken", Reason: reason, Headline: headline,
			More: fields(append([]string{"target", target}, more...)...),
		})
	}
}

// needs checks that an object of the same namespace exists, and reports whether it is missing.
func (j *judge) needs(severity model.Severity, kind, name string) (missing bool) {
	if !j.catalog.Missing(kind, j.Namespace, name) {
		return false
	}
	reason := strings.TrimPrefix(kind, "PersistentVolume") + "NotFound"
	j.broken(severity, reason, kind+"/"+name, "names the "+kind+" "+name+", which does not exist")
	return true
}

// references looks for what a pod that is not ready may lack. One that is ready has all that it needs.
func (p *podJudge) references() {
	spec := p.podSpec()
	// What a pod is given at its start cannot be why it fails once it runs.
	waits := p.health.Phase == "Pending" || slices.ContainsFunc(p.containers, func(c Container) bool { return c.Reason == "CreateContainerConfigError" })
	severity := errorUnless(!waits || p.isYoungerThan(settling/4) && !p.hasErrors())
	if p.Alias == "" {
		p.needs(severity, "ServiceAccount", spec.Str("serviceAccountName"))
	}
	p.needs(errorUnless(!p.hasErrors()), "Node", p.Node)
	for volume := range spec.Get("volumes").Items {
		p.needs(severity, "PersistentVolumeClaim", volume.Str("persistentVolumeClaim", "claimName"))
		p.needsData(severity, "Secret", volume.Get("secret"))
		p.needsData(severity, "ConfigMap", volume.Get("configMap"))
		for source := range volume.Get("projected", "sources").Items {
			p.needsData(severity, "Secret", source.Get("secret"))
			if source.Str("configMap", "name") != "kube-root-ca.crt" { // some collectors leave it out
				p.needsData(severity, "ConfigMap", source.Get("configMap"))
			}
		}
	}
	for _, key := range [...]string{"initContainers", "containers"} {
		for container := range spec.Get(key).Items {
			p.environment(severity, container)
			p.probes(container)
		}
	}
	if slices.ContainsFunc(p.containers, func(c Container) bool { return c.Reason == "ImagePullBackOff" || c.Reason == "ErrImagePull" }) {
		for secret := range spec.Get("imagePullSecrets").Items {
			p.needs(model.Error, "Secret", secret.Str("name"))
		}
	}
}

func (p *podJudge) environment(severity model.Severity, container objects.Value) {
	for source := range container.Get("envFrom").Items {
		p.needsData(severity, "Secret", source.Get("secretRef"))
		p.needsData(severity, "ConfigMap", source.Get("configMapRef"))
	}
	for variable := range container.Get("env").Items {
		from := variable.Get("valueFrom")
		p.needsData(severity, "Secret", from.Get("secretKeyRef"))
		p.needsData(severity, "ConfigMap", from.Get("configMapKeyRef"))
	}
}

// needsData checks a reference to a Secret or a ConfigMap, and to any keys of it. It never reads a value.
func (p *podJudge) needsData(severity model.Severity, kind string, ref objects.Value) {
	name := cmp.Or(ref.Str("name"), ref.Str("secretName"))
	if name == "" || ref.Bool("optional") {
		return
	}
	p.needs(severity, kind, name)
	target := p.catalog.Find(kind, p.Namespace, name)
	if target == nil || target.Partial {
		return
	}
	keys := []string{ref.Str("key")}
	for item := range ref.Get("items").Items {
		keys = append(keys, item.Str("key"))
	}
	var has []string
	data := target.Value()
	for _, part := range [...]string{"data", "binaryData", "stringData"} {
		for key := range data.Get(part).Fields {
			has = append(has, string(key))
		}
	}
	for _, key := range keys {
		if key != "" && len(has) > 0 && !slices.Contains(has, key) { // a collector may have removed all data
			p.broken(severity, "KeyNotFound", kind+"/"+name, "names the key "+key+" of the "+kind+" "+name+", which has only "+joinSome(has), "key", key)
		}
	}
}

// probes finds a probe of a troubled container on a port that nothing in the pod is said to listen on.
func (p *podJudge) probes(container objects.Value) {
	name := container.Str("name")
	i := slices.IndexFunc(p.containers, func(c Container) bool { return c.Name == name })
	if i < 0 || p.containers[i].Ready && p.containers[i].Restarts == 0 || !p.containers[i].Running && p.containers[i].Last == nil {
		return
	}
	ports := portsOf(p.podSpec())
	for _, kind := range [...]string{"startupProbe", "livenessProbe", "readinessProbe"} {
		probe := container.Get(kind)
		port := cmp.Or(probe.Str("httpGet", "port"), probe.Str("tcpSocket", "port"), probe.Str("grpc", "port"))
		if port == "" || ports.serves(port) || isNumber(port) && !container.Has("ports") || !isNumber(port) && p.Partial {
			continue
		}
		// A container that fails by itself, or passes this probe, has some other fault.
		c := p.containers[i]
		blamed := c.Running && !c.Ready || kind != "readinessProbe" && c.Last != nil && c.Last.Reason != "OOMKilled" && slices.Contains([]string{"0", "137", "143"}, c.Last.Code)
		if !blamed {
			continue
		}
		headline := "container " + name + " has a " + strings.TrimSuffix(kind, "Probe") + " probe on port " + port + ", but declares " + ports.describe()
		p.broken(errorUnless(!p.hasErrors()), "ProbePortMismatch", "", headline, "probe", DescribeProbe(probe))
		p.facts[len(p.facts)-1].Container = name
	}
}

// ports is what a pod's spec says of where its containers listen.
type ports struct {
	numbers, names []string
	protocols      []string // of each number
	probed         []string
	settings       string // commands, arguments and variables, in which a port that is not declared is often set
}

func portsOf(spec objects.Value) (p ports) {
	var settings []string
	for _, key := range [...]string{"initContainers", "containers"} {
		for container := range spec.Get(key).Items {
			for port := range container.Get("ports").Items {
				p.numbers, p.names = append(p.numbers, port.Str("containerPort")), append(p.names, port.Str("name"))
				p.protocols = append(p.protocols, protocolOf(port))
			}
			for _, probe := range [...]string{"readinessProbe", "livenessProbe"} {
				p.probed = append(p.probed, container.Str(probe, "httpGet", "port"), container.Str(probe, "tcpSocket", "port"), container.Str(probe, "grpc", "port"))
			}
			settings = slices.Concat(settings, container.Strings("command"), container.Strings("args"))
			for variable := range container.Get("env").Items {
				settings = append(settings, variable.Str("value"))
			}
		}
	}
	p.settings = strings.Join(settings, " ")
	return p
}

// serves reports whether a port, by name or number, is declared or set.
func (p ports) serves(port string) bool {
	if !isNumber(port) {
		return slices.Contains(p.names, port)
	}
	numbers := strings.FieldsFunc(p.settings, func(r rune) bool { return r < '0' || r > '9' })
	return slices.Contains(p.numbers, port) || slices.Contains(numbers, port)
}

// hasWorkingPort reports whether a port is declared for more than watching the pod.
func (p ports) hasWorkingPort() bool {
	return slices.ContainsFunc(p.names, func(name string) bool {
		return !slices.ContainsFunc([]string{"metric", "health", "probe", "prom", "pprof", "debug"}, func(word string) bool { return strings.Contains(name, word) })
	})
}

func (p ports) describe() string {
	var all []string
	for i, number := range p.numbers {
		if p.names[i] != "" {
			number += " (" + p.names[i] + ")"
		}
		all = append(all, number)
	}
	if len(all) == 0 {
		return "no port"
	}
	return "only " + joinSome(all)
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}
