package incidents

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// description is an incident, or a distraction that incidents share.
type description struct {
	Name    string
	Cause   string   // a regexp for the title or cause of the finding that explains the incident
	With    []string // distractions
	NotIn   []form   `yaml:"not_in"` // the forms that cannot show the cause
	Objects []object
	Always  string // a script of what the healthy twin logs too
	Fault   string // a script of what only the incident logs
}

// object is the parameters of a template in testdata/kinds. Those under Fault hold only in the incident.
type object struct {
	Parameters parameters `yaml:",inline"`
	Fault      parameters
}

type parameters map[string]string

// cluster is what a bundle is rendered from.
type cluster struct {
	objects []parameters
	script  string
}

func readDescriptions(t *testing.T, glob string) (all []description) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join("testdata", glob))) {
		var some []description
		decoder := yaml.NewDecoder(bytes.NewReader(must(os.ReadFile(path))))
		decoder.KnownFields(true)
		if err := decoder.Decode(&some); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		all = append(all, some...)
	}
	return all
}

// newCluster lays an incident over the distractions that it names, and over the one called "cluster".
func newCluster(t *testing.T, incident description, distractions []description, faulty bool) (c cluster) {
	t.Helper()
	for _, name := range slices.Concat([]string{"cluster"}, incident.With) {
		i := slices.IndexFunc(distractions, func(d description) bool { return d.Name == name })
		if i < 0 {
			t.Fatalf("%s: no distraction is called %s", incident.Name, name)
		}
		c.add(distractions[i], faulty)
	}
	c.add(incident, faulty)
	return c
}

// add merges an object into an earlier one of the same kind and name.
func (c *cluster) add(d description, faulty bool) {
	for _, o := range d.Objects {
		i := slices.IndexFunc(c.objects, func(p parameters) bool {
			return p["kind"] == o.Parameters["kind"] && p["name"] == o.Parameters["name"]
		})
		if i < 0 {
			i, c.objects = len(c.objects), append(c.objects, parameters{})
		}
		maps.Copy(c.objects[i], o.Parameters)
		if faulty {
			maps.Copy(c.objects[i], o.Fault)
		}
	}
	c.script += d.Always
	if faulty {
		c.script += d.Fault
	}
}

// replicaSuffix is what ~ stands for in the name of a Deployment's pod.
const replicaSuffix = "-7d9c5b6f4-x2k8p"

func (p parameters) Namespace() string {
	if namespace, _, ok := strings.Cut(p["name"], "/"); ok {
		return namespace
	}
	return ""
}

func (p parameters) IsReplica() bool { return strings.HasSuffix(p["name"], "~") }

func (p parameters) Name() string {
	return strings.Replace(filepath.Base(p["name"]), "~", replicaSuffix, 1)
}

// App is a pod's label, its container's name and its owner's name.
func (p parameters) App() string {
	name := strings.TrimSuffix(filepath.Base(p["name"]), "-"+p["node"])
	return strings.TrimSuffix(strings.TrimSuffix(name, "~"), "-0")
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}
