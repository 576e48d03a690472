package cause

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"braid/index/analyze/internal/incident"
	"braid/index/analyze/internal/matching"
	"braid/index/analyze/internal/rules"
	"braid/index/internal/fields"
	"braid/index/internal/names"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

// A client's error rarely says what is wrong with its server, but it does say which server: by a service's
// name or address, a pod's, or a node's. So each object that is in trouble is entered under all the ways to
// name it, and a finding whose records hold one of those is taken for its symptom.

// collectNames lists the incidents about objects in trouble, by each name of those objects.
func (l *linker) collectNames() map[string][]*incident.Incident {
	byName := map[string][]*incident.Incident{}
	services := l.servicesByPod()
	for _, in := range l.incidents {
		if in.Impact == rules.Context || in.Rule.Fallback && !in.Latest().Held {
			continue
		}
		var all []string
		for _, s := range l.subjects[in] {
			if s.IsUnhealthy() || s.Object == nil && !s.Gone && in.Latest().IsAboutSubject() {
				all = append(all, l.namesOf(s, services[s.Object])...)
			}
		}
		// What a broken reference lacks is named by those who run into it.
		if _, target, ok := strings.Cut(l.at.At(in.Latest().LastRow()).Field("target"), "/"); ok && l.at.Header().Kind == model.KindState {
			all = append(all, qualified(l.at.Record().Namespace, target)...)
		}
		for _, name := range matching.Distinct(all) {
			if name != "" && name != "None" {
				byName[name] = append(byName[name], in)
			}
		}
	}
	return byName
}

// servicesByPod lists the services that each unhealthy pod stands behind, where no other pod answers for it.
func (l *linker) servicesByPod() map[*catalog.Object][]*catalog.Object {
	services := map[*catalog.Object][]*catalog.Object{}
	for _, service := range l.at.Cluster.OfKind("Service") {
		if !service.Health.Unhealthy {
			continue
		}
		for _, pod := range l.at.Cluster.Selected(service) {
			services[pod] = append(services[pod], service)
		}
	}
	return services
}

func (l *linker) namesOf(s *matching.Subject, services []*catalog.Object) (all []string) {
	var v objects.Value
	if s.Object != nil {
		v = s.Object.Value()
	}
	switch s.Kind {
	case "Alert":
	case matching.KindNode:
		if s.Object != nil && s.Object.Health.Ready {
			break
		}
		for address := range v.Get("status", "addresses").Items {
			all = append(all, address.Str("address"))
		}
		all = append(all, s.Name)
	case matching.KindPod:
		all = append(qualified(s.Namespace, names.Workload(model.Pod{Name: s.Name, Node: v.Str("spec", "nodeName")})), s.Name)
		if !v.Bool("spec", "hostNetwork") {
			all = append(all, v.Str("status", "podIP"))
		}
		for _, service := range services {
			all = append(all, l.namesOf(l.at.SubjectOf(service), nil)...)
		}
	case "Service":
		all = append(qualified(s.Namespace, s.Name), v.Str("spec", "clusterIP"))
	case "ClusterOperator":
		all = []string{"operator " + s.Name}
	default:
		all = append(qualified(s.Namespace, s.Name), strings.ToLower(s.Kind)+" "+s.Name)
		// A certificate, an external secret and a sealed one are missed under the name of the secret that they should make.
		if made := cmp.Or(v.Str("spec", "secretName"), v.Str("spec", "target", "name")); made != "" {
			all = append(all, "secret "+made)
		} else if strings.HasSuffix(s.Kind, "Secret") {
			all = append(all, "secret "+s.Name)
		}
	}
	return all
}

// qualified is the ways to name an object. A bare name such as "web" could be any word, so it counts only where it stands as a host.
func qualified(namespace, name string) []string {
	all := []string{name + "." + namespace, namespace + "/" + name, namespace + " host " + name}
	if strings.Contains(name, "-") {
		all = append(all, name)
	}
	return all
}

// named gives the findings about the objects that in's records name.
func (l *linker) named(in *incident.Incident) (causes []*incident.Incident) {
	if len(l.names) == 0 || in.Rule.Detect != "" || in.Rest != nil {
		return nil
	}
	matches := in.Latest().Matches
	rows := slices.Concat(in.Cause.Rows, matching.Rows(matches[max(0, len(matches)-sampledRecords):]))
	for i, row := range rows {
		r := l.at.At(row).Record()
		// Beyond these, a record has only the names of whose it is.
		said := r.Text + " " + fields.Reason(r)
		if r.Kind == model.KindLog && (l.at.Header().OwnLog || r.Pod == "") {
			said = r.Message
		}
		if in.Rule.Trace == rules.TraceCrash && i >= len(in.Cause.Rows) {
			break
		}
		for _, name := range namesIn(said, r.Namespace) {
			causes = append(causes, l.names[name]...)
		}
	}
	return slices.DeleteFunc(matching.Distinct(causes), func(other *incident.Incident) bool { return l.shareController(in, other) })
}

// neighbours gives, for a client of a server inside the cluster, the pods of its namespace that fail for reasons of
// their own, and that it names or that began to with it. It is for a bundle without the services that would say whose an address is.
func (l *linker) neighbours(in *incident.Incident) (causes []*incident.Incident) {
	const deployedTogether = 5 * time.Minute
	said := strings.ToLower(in.Cause.Blames)
	if said == "" || len(l.subjects[in]) == 0 || !insideCluster.MatchString(said) || len(l.at.Cluster.In(kindService, l.subjects[in][0].Namespace)) > 0 {
		return nil
	}
	for _, other := range l.incidents {
		if !other.Ongoing() || other.Cause.Blames != "" || other.Rule.Fallback || !other.Latest().IsAboutSubject() || len(l.subjects[other]) == 0 || l.shareController(in, other) {
			continue
		}
		server := l.subjects[other][0]
		isNamed := strings.Contains(said, names.Workload(model.Pod{Name: server.Name}))
		if server.Namespace == l.subjects[in][0].Namespace && (isNamed || !in.First.IsZero() && in.First.Sub(other.First).Abs() <= deployedTogether) {
			causes = append(causes, other)
		}
	}
	return causes
}

// shareController reports whether two incidents are about one workload, whose records name it as a matter of course.
func (l *linker) shareController(a, b *incident.Incident) bool {
	controllers := map[string]bool{}
	for _, s := range l.subjects[a] {
		controllers[l.at.Controller(s)], controllers[s.FullName()] = true, true
	}
	return slices.ContainsFunc(l.subjects[b], func(s *matching.Subject) bool { return controllers[l.at.Controller(s)] || controllers[s.FullName()] })
}

var (
	insideCluster = regexp.MustCompile(`\b(10|172|100)\.\d+\.\d+\.\d+\b|\.svc\b|[ /"'][a-z][\w-]*:\d{2,5}\b`)
	nameLike      = regexp.MustCompile(`[\w.-]+(?:/[\w.-]+){0,2}`)
	hostLike      = regexp.MustCompile(`(?://|lookup |host[ =:"]+|at ")([a-z][\w-]*)|\b([a-z][\w-]*):\d{2,5}\b`)
)

// namesIn lists what may be names in a text that was written in a namespace.
// "dial db.shop.svc:5432" gives, among others, "db.shop.svc" and "db.shop".
func namesIn(text, namespace string) (found []string) {
	const longest = 4 << 10
	text = text[:min(len(text), longest)]
	for _, host := range hostLike.FindAllStringSubmatch(text, -1) {
		found = append(found, namespace+" host "+host[1]+host[2])
	}
	previous := ""
	for _, word := range nameLike.FindAllString(text, -1) {
		word = strings.TrimRight(word, ".")
		before, after, _ := strings.Cut(word, "/")
		if second, third, isTriple := strings.Cut(after, "/"); isTriple { // KIND/NAMESPACE/NAME, or a path
			found = append(found, before+"/"+second, second, third)
		}
		service, _, _ := strings.Cut(before, ".svc")
		found = append(found, word, before, after, service, strings.ToLower(previous)+" "+word)
		previous = word
	}
	return found
}
