package listing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"braid/index/internal/names"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/index/internal/objects/cluster"
	"braid/index/internal/objects/kinds"
)

// Kind is a kind of the catalogue.
type Kind struct {
	Name, Group string
	Shared      bool // another group of this bundle has a kind of that name
}

// String is a spelling that means this kind alone.
func (k Kind) String() string {
	if k.Shared {
		return kinds.Bare(k.Name) + "." + k.Group
	}
	return k.Name
}

// Objects are those of the kind, by namespace and name.
func (k Kind) Objects(c *cluster.Cluster) []*catalog.Object {
	if !k.Shared {
		return c.OfKind(k.Name)
	}
	return slices.DeleteFunc(slices.Clone(c.OfKind(k.Name)), func(o *catalog.Object) bool { return o.Group != k.Group })
}

// Kinds are those of which there are objects, in order. Events are not among them.
func Kinds(c *cluster.Cluster) (all []Kind) {
	for rest := c.All(); len(rest) > 0; {
		namesakes := c.OfKind(rest[0].Kind)
		var groups []string
		for _, o := range namesakes {
			if !slices.Contains(groups, o.Group) {
				groups = append(groups, o.Group)
			}
		}
		for _, group := range slices.Sorted(slices.Values(groups)) {
			all = append(all, Kind{rest[0].Kind, group, len(groups) > 1})
		}
		rest = rest[len(namesakes):]
	}
	return all
}

// usual is what "all" means to kubectl and oc.
var usual = []string{
	"Pod", "ReplicationController", "Service", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet", "HorizontalPodAutoscaler",
	"CronJob", "Job", "DeploymentConfig", "BuildConfig", "Build", "ImageStream", "Route",
}

// Resolve reads a list of kinds as kubectl spells them: "po,deploy.apps", or "all".
func Resolve(c *cluster.Cluster, spellings string) (found []Kind, err error) {
	present := Kinds(c)
	for spelling := range strings.SplitSeq(spellings, ",") {
		var meant []Kind
		if spelling = strings.ToLower(strings.TrimSpace(spelling)); spelling == "all" {
			for _, name := range usual {
				meant = append(meant, slices.DeleteFunc(slices.Clone(present), func(k Kind) bool { return k.Name != name })...)
			}
		} else if meant = resolve(c, present, spelling); meant == nil {
			return nil, unknownKind(spelling, present)
		}
		for _, k := range meant {
			if !slices.Contains(found, k) {
				found = append(found, k)
			}
		}
	}
	return found, nil
}

var version = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`) })

// resolve prefers a built-in kind to its namesakes, and knows a kind that has no object by its definition.
func resolve(c *cluster.Cluster, present []Kind, spelling string) []Kind {
	name, group, _ := strings.Cut(spelling, ".")
	group = version().ReplaceAllString(group, "")
	inGroup := func(other string) bool { return strings.HasPrefix(other, group) }
	namesakes := slices.DeleteFunc(slices.Clone(present), func(k Kind) bool {
		bare := strings.ToLower(kinds.Bare(k.Name))
		return name != bare && name != kinds.Plural(bare) || !inGroup(k.Group)
	})
	if builtIn, found := kinds.Lookup(name); found && (inGroup(builtIn.Group) || group == "core") {
		if len(namesakes) == 0 || builtIn.Name == "Event" || len(c.OfKind(builtIn.Name)) > 0 || c.Lists(builtIn.Name) {
			return []Kind{{Name: builtIn.Name, Group: builtIn.Group}}
		}
	}
	if len(namesakes) > 0 {
		return namesakes
	}
	for _, definition := range c.OfKind("CustomResourceDefinition") {
		spec := definition.Value().Get("spec")
		called := append(spec.Strings("names", "shortNames"), spec.Str("names", "plural"), spec.Str("names", "singular"), strings.ToLower(spec.Str("names", "kind")))
		if name != "" && slices.Contains(called, name) && inGroup(spec.Str("group")) {
			kind, group := kinds.Qualify(spec.Str("names", "kind"), spec.Str("group")+"/v1")
			if i := slices.IndexFunc(present, func(k Kind) bool { return k.Name == kind && k.Group == group }); i >= 0 {
				return present[i : i+1]
			}
			return []Kind{{kind, group, len(c.OfKind(kind)) > 0}}
		}
	}
	return nil
}

func unknownKind(spelling string, present []Kind) error {
	known := []string{"pods", "nodes", "events", "deployments", "services"}
	for _, k := range present {
		known = append(known, kinds.Plural(kinds.Bare(k.Name)))
	}
	if nearest := names.Nearest(spelling, known); len(nearest) > 0 {
		return fmt.Errorf("%q is no kind of object in this bundle; the nearest are %s", spelling, strings.Join(nearest, ", "))
	}
	return fmt.Errorf("%q is no kind of object in this bundle", spelling)
}

// definitionOf is the spec of a custom kind's definition.
func definitionOf(c *cluster.Cluster, kind Kind) objects.Value {
	for _, definition := range c.OfKind("CustomResourceDefinition") {
		if _, group, _ := strings.Cut(definition.Name, "."); group == kind.Group {
			if spec := definition.Value().Get("spec"); spec.Str("names", "kind") == kinds.Bare(kind.Name) {
				return spec
			}
		}
	}
	return objects.Value{}
}
