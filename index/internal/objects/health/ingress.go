package health

import (
	"cmp"
	"slices"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

// destination is where an ingress or a route sends requests.
type destination struct{ service, port string }

// destinations reads the spec of a Route, or of an Ingress in any of its versions.
func destinations(spec objects.Value) (all []destination) {
	add := func(backend objects.Value) {
		service := backend.Get("service")
		all = append(all, destination{
			cmp.Or(service.Str("name"), backend.Str("serviceName")),
			cmp.Or(service.Str("port", "name"), service.Str("port", "number"), backend.Str("servicePort")),
		})
	}
	add(spec.Get("defaultBackend"))
	add(spec.Get("backend"))
	for rule := range spec.Get("rules").Items {
		for path := range rule.Get("http", "paths").Items {
			add(path.Get("backend"))
		}
	}
	all = append(all, destination{spec.Str("to", "name"), spec.Str("port", "targetPort")})
	// The AWS load balancer's controller takes "use-annotation" to name an action, not a service.
	return slices.DeleteFunc(all, func(d destination) bool { return d.service == "" || d.port == "use-annotation" })
}

// Backends are the services to which an ingress or a route sends requests, as far as they were collected.
func Backends(c *catalog.Catalog, o *catalog.Object) (services []*catalog.Object) {
	for _, to := range destinations(o.Value().Get("spec")) {
		if service := c.Find("Service", o.Namespace, to.service); service != nil {
			services = append(services, service)
		}
	}
	return services
}

func (j *judge) ingress() {
	spec := j.Value().Get("spec")
	j.reaches(spec)
	// A description says itself that a service was not found, whether or not services were collected.
	if ready := ConditionsOf(j.StatusValue()).Get("Ready"); ready.isBad() && !j.hasErrors() {
		j.condition(ready, model.Error)
	}
	for tls := range spec.Get("tls").Items {
		j.needs(model.Warning, "Secret", tls.Str("secretName")) // controllers fall back on their own certificate
	}
	j.needs(errorUnless(j.StatusValue().Len("loadBalancer", "ingress") > 0), "IngressClass", spec.Str("ingressClassName"))
}

func (j *judge) route() {
	v := j.Value()
	j.reaches(v.Get("spec"))
	var refusal Condition
	for router := range v.Get("status", "ingress").Items {
		admitted := ConditionsOf(router).Get("Admitted")
		if admitted.Status == "True" {
			return
		}
		refusal = admitted
	}
	if refusal.Status == "False" {
		j.condition(refusal, model.Error)
	}
}

// reaches checks each destination against its service.
func (j *judge) reaches(spec objects.Value) {
	for _, to := range destinations(spec) {
		j.needs(model.Error, "Service", to.service)
		service := j.catalog.Find("Service", j.Namespace, to.service)
		if service == nil {
			continue
		}
		j.health.Judged = true
		var numbers, all []string
		for port := range service.Value().Get("spec", "ports").Items {
			numbers, all = append(numbers, port.Str("port")), append(all, port.Str("port"), port.Str("name"))
			if j.Kind == "Route" {
				all = append(all, port.Str("targetPort"))
			}
		}
		// A route's number is a pod's port, for which the service may have only a name.
		unknowable := service.Partial && !isNumber(to.port) || j.Kind == "Route" && isNumber(to.port)
		if to.port != "" && len(numbers) > 0 && !slices.Contains(all, to.port) && !unknowable {
			j.broken(model.Error, "ServicePortNotFound", "Service/"+to.service,
				"sends to port "+to.port+" of the Service "+to.service+", which has only "+joinSome(numbers), "port", to.port)
		}
	}
}
