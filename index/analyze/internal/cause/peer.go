package cause

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"braid/index/analyze/internal/matching"
	"braid/index/internal/objects/catalog"
)

// A service that is scaled to zero, a port that it does not have and a network policy make no object
// unhealthy, and healthy clusters are full of them. They are a cause only once a client runs into one.

const kindService = "Service"

var (
	// dialled finds a host and its port: "db.shop.svc:5432", "10.96.0.7:80" or `"db" (10.96.0.7), port 5432`.
	dialled     = regexp.MustCompile(`([a-z][\w.-]*|\d+\.\d+\.\d+\.\d+)(?::|\)?,? port )(\d{2,5})\b`)
	serviceHost = regexp.MustCompile(`\b([a-z][\w-]*)\.([a-z][\w-]*)\.svc\b`)
)

// peer goes from a client's error to what the objects show to stand between it and its server. said is the whole of that error.
func (t tracer) peer(said string) {
	client := t.object()
	if client == nil || client.Kind != matching.KindPod {
		return
	}
	service, port := t.serviceIn(said, client.Namespace)
	var fault, advice string
	for _, check := range []func() (string, string){
		func() (string, string) { return t.egressClosed(said, client, port) },
		func() (string, string) { return t.serviceAbsent(said) },
		func() (string, string) { return t.serviceEmpty(service) },
		func() (string, string) { return portAbsent(service, port) },
		func() (string, string) { return t.ingressClosed(said, client, service) },
	} {
		if fault, advice = check(); fault != "" {
			t.in.Cause.Point, t.in.Cause.Advice, t.in.Cause.Confirmed = fault, advice, true
			return
		}
	}
}

// serviceIn returns the first collected service that a text names, and the port that was dialled there. Either may be missing.
func (t tracer) serviceIn(said, namespace string) (service *catalog.Object, port int) {
	for _, found := range dialled.FindAllStringSubmatch(said, -1) {
		port, _ = strconv.Atoi(found[2])
		if service = t.serviceAt(found[1], namespace); service != nil && port != dnsPort {
			return service, port
		}
	}
	for _, host := range hostLike.FindAllStringSubmatch(said, -1) {
		if service = t.serviceAt(host[1], namespace); service != nil {
			return service, 0
		}
	}
	return nil, port
}

func (t tracer) serviceAt(host, namespace string) *catalog.Object {
	switch parts := strings.Split(host, "."); {
	case host == "":
		return nil
	case len(parts) == 1:
		return t.at.Cluster.Find(kindService, namespace, host)
	case len(parts) == 2 || parts[2] == "svc":
		return t.at.Cluster.Find(kindService, parts[1], parts[0])
	case host[0] > '9':
		return nil
	}
	services := t.at.Cluster.OfKind(kindService)
	if i := slices.IndexFunc(services, func(s *catalog.Object) bool { return s.Value().Str("spec", "clusterIP") == host }); i >= 0 {
		return services[i]
	}
	return nil
}

func (t tracer) serviceAbsent(said string) (fault, advice string) {
	host := serviceHost.FindStringSubmatch(said)
	if host == nil || isUnanswered(said) || !t.at.Cluster.Missing(kindService, host[2], host[1]) {
		return "", ""
	}
	return "there is no Service " + host[2] + "/" + host[1], "Create that service, or mend its name or namespace in the client's settings."
}

// serviceEmpty leaves a service that is unhealthy, or has pods, to the findings about those.
func (t tracer) serviceEmpty(service *catalog.Object) (fault, advice string) {
	if service == nil || service.Health.Judged || len(t.at.Cluster.Selected(service)) > 0 {
		return "", ""
	}
	selector, selects := catalog.Selector(service.Value().Get("spec", "selector"))
	for _, workload := range slices.Concat(t.at.Cluster.In("Deployment", service.Namespace), t.at.Cluster.In("StatefulSet", service.Namespace)) {
		spec := workload.Value().Get("spec")
		own := labels.Set(spec.Map("template", "metadata", "labels"))
		if selects && selector.Matches(own) || len(own) == 0 && workload.Name == service.Name {
			if spec.Str("replicas") != "0" {
				return "", ""
			}
			return "Service " + service.FullName() + " has no pods, as " + workload.Kind + " " + workload.Name + " is scaled to 0", "Scale it up, or stop its clients from calling it."
		}
	}
	if endpoints := t.at.Cluster.Find("Endpoints", service.Namespace, service.Name); selects && endpoints != nil && endpoints.Value().Len("subsets") == 0 {
		return "Service " + service.FullName() + " has no endpoints, as no pod has " + selector.String(), "Make its selector and the pods' labels agree, or start the pods."
	}
	return "", ""
}

// portAbsent does not hold for a headless service, whose clients dial the pods' own ports.
func portAbsent(service *catalog.Object, port int) (fault, advice string) {
	if service == nil || port == 0 {
		return "", ""
	}
	spec := service.Value().Get("spec")
	var ports []string
	for p := range spec.Get("ports").Items {
		ports = append(ports, p.Str("port"))
	}
	if ip := spec.Str("clusterIP"); ip == "" || ip == "None" || len(ports) == 0 || slices.Contains(ports, strconv.Itoa(port)) {
		return "", ""
	}
	return "Service " + service.FullName() + " has no port " + strconv.Itoa(port) + ", only " + strings.Join(ports, ", "), "Make the client's port and the service's agree."
}
