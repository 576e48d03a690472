package health

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
	"braid/model"
)

const (
	noProvisioner = "kubernetes.io/no-provisioner"
	defaultClass  = "storageclass.kubernetes.io/is-default-class"
)

func (j *judge) claim() {
	v := j.Value()
	spec, status := v.Get("spec"), v.Get("status")
	phase := status.Str("phase")
	j.health.Judged, j.health.Status = phase != "", phase
	className := cmp.Or(spec.Str("storageClassName"), v.Str("metadata", "annotations", "volume.beta.kubernetes.io/storage-class"))
	switch phase {
	case "Lost":
		j.phase(status, phase, model.Error, time.Time{}, "storageClass", className)
	case "Pending":
		class := j.catalog.Find("StorageClass", "", className)
		severity := errorUnless(j.awaitsConsumer(v, class))
		j.phase(status, phase, severity, j.Created, "storageClass", className)
		j.unbound(spec, className, class, severity)
	}
	for _, c := range ConditionsOf(status) {
		if c.isBad() {
			j.condition(c, model.Error)
		}
	}
}

// awaitsConsumer reports whether a claim is pending as it should be: it is new, or it is bound only once a pod has a node.
func (j *judge) awaitsConsumer(v objects.Value, class *catalog.Object) bool {
	if _, warned := j.catalog.LastWarning(j.Object); warned {
		return false
	}
	if j.isYoungerThan(settling / 4) {
		return true
	}
	if v.Has("metadata", "annotations", "volume.kubernetes.io/selected-node") || class != nil && class.Value().Str("volumeBindingMode") != "WaitForFirstConsumer" {
		return false
	}
	return !slices.ContainsFunc(j.catalog.In("Pod", j.Namespace), func(pod *catalog.Object) bool {
		return pod.Health.Phase == "Pending" && pod.Health.Unhealthy && (pod.Partial && pod.Printed.Row || mounts(pod, j.Name))
	})
}

func mounts(pod *catalog.Object, claim string) bool {
	for volume := range pod.Value().Get("spec", "volumes").Items {
		if volume.Str("persistentVolumeClaim", "claimName") == claim || volume.Has("ephemeral") && pod.Name+"-"+volume.Str("name") == claim {
			return true
		}
	}
	return false
}

// unbound looks for why a claim has no volume: nothing would make one, and none that exists will do.
func (j *judge) unbound(spec objects.Value, className string, class *catalog.Object, severity model.Severity) {
	isProvisioned := class != nil && class.Value().Str("provisioner") != noProvisioner
	if isProvisioned || class == nil && className != "" && !j.catalog.Collected("StorageClass", "") {
		return
	}
	var offers []string
	named := spec.Str("volumeName")
	for _, volume := range j.offers() {
		if volume.class != className && volume.Name != named {
			continue
		}
		fault := j.mismatch(spec, volume)
		if fault == "" {
			return
		}
		offers = append(offers, volume.Name+" "+fault)
	}
	switch {
	case len(offers) > 0:
		j.broken(severity, "NoMatchingVolume", "", "matches no volume: "+joinSome(offers))
	case class == nil && className != "":
		j.broken(model.Error, "StorageClassNotFound", "StorageClass/"+className, "names the StorageClass "+className+", which does not exist"+j.classesOnOffer())
	case className == "" && !spec.Has("storageClassName") && j.catalog.Collected("StorageClass", "") && !j.hasDefaultClass():
		j.broken(model.Error, "NoStorageClass", "", "names no StorageClass, and none is the default"+j.classesOnOffer())
	case j.catalog.Collected("PersistentVolume", "") && (class != nil || spec.Has("storageClassName")):
		j.broken(severity, "NoMatchingVolume", "", "matches no volume: there is none of its class, and nothing provisions one")
	}
}

// offer is a volume, as a claim sees it.
type offer struct {
	*catalog.Object
	class, phase, holder, size string
	modes                      []string
}

func (s *shared) findOffers() (all []offer) {
	for _, volume := range s.catalog.OfKind("PersistentVolume") {
		spec := volume.Value().Get("spec")
		all = append(all, offer{
			volume, spec.Str("storageClassName"), volume.StatusValue().Str("phase"), spec.Str("claimRef", "name"), spec.Str("capacity", "storage"), spec.Strings("accessModes"),
		})
	}
	return all
}

// mismatch says why a volume does not do for a claim, or gives "".
func (j *judge) mismatch(spec objects.Value, volume offer) string {
	if volume.phase == "Released" {
		return "is Released, and still names its old claim"
	}
	if volume.holder != "" && volume.holder != j.Name {
		return "belongs to " + volume.holder
	}
	size, hasSize := Quantity(volume.size)
	wanted, wantsSize := Quantity(spec.Str("resources", "requests", "storage"))
	modes := spec.Strings("accessModes")
	selector, selects := catalog.Selector(spec.Get("selector"))
	switch {
	case hasSize && wantsSize && size.Cmp(wanted) < 0:
		return "holds " + volume.size + ", not " + wanted.String()
	case len(volume.modes) > 0 && slices.ContainsFunc(modes, func(mode string) bool { return !slices.Contains(volume.modes, mode) }):
		return "is " + strings.Join(volume.modes, "+") + ", not " + strings.Join(modes, "+")
	case selects && !volume.Partial && !selector.Matches(volume.Labels()):
		return "lacks the labels " + selector.String()
	}
	return ""
}

func (j *judge) hasDefaultClass() bool {
	return slices.ContainsFunc(j.catalog.OfKind("StorageClass"), func(class *catalog.Object) bool {
		return class.Value().Bool("metadata", "annotations", defaultClass)
	})
}

func (j *judge) classesOnOffer() string {
	var names []string
	for _, class := range j.catalog.OfKind("StorageClass") {
		names = append(names, class.Name)
	}
	if len(names) == 0 {
		return "; the cluster has none"
	}
	return "; the cluster has " + joinSome(names)
}

func (j *judge) volume() {
	status := j.StatusValue()
	phase := status.Str("phase")
	if j.health.Judged, j.health.Status = phase != "", phase; phase == "Failed" {
		j.phase(status, phase, model.Error, status.Time("lastPhaseTransitionTime"))
	}
}

func (j *judge) attachment() {
	v := j.Value()
	j.health.Judged = j.Status.End > 0
	for _, failure := range [...]struct{ key, reason, verb string }{{"attachError", "AttachError", "attach"}, {"detachError", "DetachError", "detach"}} {
		if fault := v.Get("status", failure.key); fault.Has() {
			j.add(Fact{
				Time: fault.Time("time"), Severity: model.Error, Aspect: aspectPhase, Status: "Failed", Reason: failure.reason, Node: v.Str("spec", "nodeName"),
				Headline: "cannot " + failure.verb + " " + cmp.Or(v.Str("spec", "source", "persistentVolumeName"), "its volume"), Message: fault.Str("message"),
			})
		}
	}
}
