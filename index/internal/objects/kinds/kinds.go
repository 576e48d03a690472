// Package kinds knows what the built-in kinds of Kubernetes and OpenShift are called: by kubectl, and in a bundle's paths.
package kinds

import (
	"slices"
	"strings"
	"sync"
)

// Kind is a built-in kind.
type Kind struct {
	Name, Group string
	Namespaced  bool
	Short       []string
}

// Each group's kinds, with their short names after colons. A star marks one that has no namespace.
var table = [][2]string{
	{"", "Pod:po *Node:no *Namespace:ns Service:svc Endpoints:ep Event:ev ConfigMap:cm Secret ServiceAccount:sa " +
		"PersistentVolumeClaim:pvc *PersistentVolume:pv ReplicationController:rc ResourceQuota:quota LimitRange:limits *ComponentStatus:cs"},
	{"apps", "Deployment:deploy StatefulSet:sts DaemonSet:ds ReplicaSet:rs ControllerRevision"},
	{"batch", "Job CronJob:cj"},
	{"autoscaling", "HorizontalPodAutoscaler:hpa"},
	{"policy", "PodDisruptionBudget:pdb"},
	{"networking.k8s.io", "Ingress:ing *IngressClass NetworkPolicy:netpol"},
	{"discovery.k8s.io", "EndpointSlice"},
	{"storage.k8s.io", "*StorageClass:sc *CSIDriver *CSINode *VolumeAttachment"},
	{"coordination.k8s.io", "Lease"},
	{"scheduling.k8s.io", "*PriorityClass:pc"},
	{"certificates.k8s.io", "*CertificateSigningRequest:csr"},
	{"apiextensions.k8s.io", "*CustomResourceDefinition:crd:crds"},
	{"apiregistration.k8s.io", "*APIService"},
	{"admissionregistration.k8s.io", "*ValidatingWebhookConfiguration *MutatingWebhookConfiguration"},
	{"rbac.authorization.k8s.io", "Role RoleBinding *ClusterRole *ClusterRoleBinding"},
	{"config.openshift.io", "*ClusterOperator:co *ClusterVersion *Infrastructure"},
	{"machineconfiguration.openshift.io", "*MachineConfigPool:mcp *MachineConfig:mc"},
	{"machine.openshift.io", "Machine MachineSet"},
	{"route.openshift.io", "Route"},
	{"apps.openshift.io", "DeploymentConfig:dc"},
	{"build.openshift.io", "Build BuildConfig:bc"},
	{"image.openshift.io", "ImageStream:is"},
	{"security.openshift.io", "*SecurityContextConstraints:scc"},
	{"operators.coreos.com", "ClusterServiceVersion:csv Subscription:sub InstallPlan:ip CatalogSource:catsrc"},
	{Reported, "Alert *EtcdMember"},
}

// Reported is the group of what braid lists as objects, though Prometheus or etcd reported it and no API serves it.
const Reported = "reported.braid"

// formerGroups once served kinds that have moved.
var formerGroups = []string{"extensions", "events.k8s.io"}

var bySpelling = sync.OnceValue(func() map[string]Kind {
	all := map[string]Kind{}
	for _, row := range table {
		for word := range strings.FieldsSeq(row[1]) {
			word, clusterWide := strings.CutPrefix(word, "*")
			names := strings.Split(word, ":")
			kind := Kind{Name: names[0], Group: row[0], Namespaced: !clusterWide, Short: names[1:]}
			for _, spelling := range append(names, strings.ToLower(kind.Name), Plural(kind.Name)) {
				all[spelling] = kind
			}
		}
	}
	return all
})

// Lookup finds a built-in kind by its name, its plural or a short name, in any case.
func Lookup(spelling string) (Kind, bool) {
	kind, found := bySpelling()[spelling]
	if !found {
		kind, found = bySpelling()[strings.ToLower(spelling)]
	}
	return kind, found
}

// Plural is the name of a kind's resource, as the API's generators form it.
func Plural(kind string) string {
	name := strings.ToLower(kind)
	stem, endsInY := strings.CutSuffix(name, "y")
	switch {
	case name == "endpoints" || name == "securitycontextconstraints":
		return name
	case endsInY && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeou"):
		return stem + "ies"
	case strings.HasSuffix(name, "s") || strings.HasSuffix(name, "x") || strings.HasSuffix(name, "ch") || strings.HasSuffix(name, "sh"):
		return name + "es"
	}
	return name + "s"
}

// Qualify gives a kind's name in the catalogue, and its group. The name of a built-in kind means that kind alone,
// so Longhorn's Node is "Node.longhorn.io".
func Qualify(kind, apiVersion string) (name, group string) {
	if before, _, found := strings.Cut(apiVersion, "/"); found {
		group = before
	}
	builtIn, found := bySpelling()[kind]
	switch {
	case !found || builtIn.Name != kind:
		return kind, group
	case group == "" || group == builtIn.Group || slices.Contains(formerGroups, group):
		return kind, builtIn.Group
	}
	return kind + "." + group, group
}

// Bare is a kind's name without the group that Qualify may have added.
func Bare(kind string) string {
	name, _, _ := strings.Cut(kind, ".")
	return name
}
