package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// controller is the owner of some gathered pods.
type controller struct {
	*workload
	name         string
	pods, ready  int
	created      time.Duration
	readyChanged time.Duration
}

func (g *generator) controllers() (all []*controller) {
	byName := map[string]*controller{}
	for _, p := range g.gathered {
		if p.static() {
			continue
		}
		c := byName[p.namespace+"/"+p.ownerName]
		if c == nil {
			c = &controller{workload: p.workload, name: p.ownerName, created: p.created}
			byName[p.namespace+"/"+p.ownerName], all = c, append(all, c)
		}
		c.pods++
		if p.ready() {
			c.ready++
		}
		c.created, c.readyChanged = min(c.created, p.created), max(c.readyChanged, p.readySince())
	}
	return all
}

// listing is the file that holds one kind of a namespace.
type listing struct{ namespace, apiVersion, kind string }

func (l listing) file() string {
	group, _, named := strings.Cut(l.apiVersion, "/")
	if !named {
		group = "core"
	}
	return fmt.Sprintf("namespaces/%s/%s/%ss.yaml", l.namespace, group, strings.ToLower(l.kind))
}

// writeWorkloads writes the owners of the gathered pods, and the shop's services.
func (g *generator) writeWorkloads() {
	lists := map[listing][]string{}
	for _, c := range g.controllers() {
		add := func(apiVersion, kind, name, rest string) {
			in := listing{c.namespace, apiVersion, kind}
			lists[in] = append(lists[in], objectYAML(apiVersion, kind, c.namespace, name, c.created)+rest)
		}
		switch c.owner {
		case "ReplicaSet":
			add("apps/v1", "Deployment", c.workload.name, c.replicasYAML()+"  conditions:\n"+conditionsYAML("  ", c.availability()))
			add("apps/v1", c.owner, c.name, ownerYAML("Deployment", c.namespace, c.workload.name)+c.replicasYAML())
		case "StatefulSet":
			add("apps/v1", c.owner, c.name, c.replicasYAML())
		case "DaemonSet":
			add("apps/v1", c.owner, c.name, "spec:\n"+c.templateYAML()+fmt.Sprintf(
				"status:\n  currentNumberScheduled: %[1]d\n  desiredNumberScheduled: %[1]d\n  numberAvailable: %[2]d\n  numberReady: %[2]d\n  updatedNumberScheduled: %[1]d\n",
				c.pods, c.ready))
		case "Job":
			add("batch/v1", c.owner, c.name, fmt.Sprintf("spec:\n  completions: %[1]d\nstatus:\n  active: %[1]d\n  startTime: %[2]q\n", c.pods, stamp(c.created)))
		}
		if i := slices.Index(services, c.workload); i >= 0 {
			add("v1", "Service", c.workload.name, fmt.Sprintf(
				"spec:\n  clusterIP: 172.30.0.%d\n  ports:\n  - port: 80\n    protocol: TCP\n    targetPort: 8080\n  selector:\n    app: %s\n  type: ClusterIP\n",
				20+i, c.workload.name))
		}
	}
	for in, objects := range lists {
		g.writeList(in.file(), in.apiVersion, in.kind, objects)
	}
}

func (c *controller) templateYAML() string {
	return fmt.Sprintf(`  selector:
    matchLabels:
      app: %[1]s
  template:
    metadata:
      labels:
        app: %[1]s
    spec:
      containers:
      - image: %[2]s
        name: %[3]s
`, c.workload.name, imageOf(c.container), c.container)
}

func (c *controller) replicasYAML() string {
	return fmt.Sprintf("spec:\n  replicas: %[1]d\n%[3]sstatus:\n  availableReplicas: %[2]d\n  readyReplicas: %[2]d\n  replicas: %[1]d\n  updatedReplicas: %[1]d\n",
		c.pods, c.ready, c.templateYAML())
}

func (c *controller) availability() condition {
	if c.ready < c.pods {
		return condition{"Available", "False", c.readyChanged, "MinimumReplicasUnavailable", "Deployment does not have minimum availability."}
	}
	return condition{"Available", "True", c.readyChanged, "MinimumReplicasAvailable", "Deployment has minimum availability."}
}
