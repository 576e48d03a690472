package kubectl

import "strings"

var claimPrinter = &printer{
	kind: "PersistentVolumeClaim",
	keys: "StorageClass,Volume",
	fields: []field{
		{"StorageClass", "spec.storageClassName", asText},
		{"Status", "status.phase", asPhase},
		{"Volume", "spec.volumeName", asText},
		{"Capacity", "status.capacity.storage", asText},
		{"Access Modes", "spec.accessModes", asAccessModes},
		{"VolumeMode", "spec.volumeMode", asText},
	},

	columns: "STATUS,VOLUME,CAPACITY",
	rowFields: []field{
		{"STATUS", "status.phase", asText},
		{"VOLUME", "spec.volumeName", asText},
		{"CAPACITY", "status.capacity.storage", asText},
		{"ACCESS MODES", "spec.accessModes", asAccessModes},
		{"STORAGECLASS", "spec.storageClassName", asText},
		{"VOLUMEMODE", "spec.volumeMode", asText},
	},
}

var volumePrinter = &printer{
	kind: "PersistentVolume",
	keys: "Claim,Reclaim Policy",
	fields: []field{
		{"StorageClass", "spec.storageClassName", asText},
		{"Status", "status.phase", asPhase},
		{"Claim", "spec.claimRef", asClaim},
		{"Reclaim Policy", "spec.persistentVolumeReclaimPolicy", asText},
		{"Access Modes", "spec.accessModes", asAccessModes},
		{"VolumeMode", "spec.volumeMode", asText},
		{"Capacity", "spec.capacity.storage", asText},
		{"Message", "status.message", asText},
	},
	read: func(d *description, o mapping) {
		source := d.child("Source")
		o.at("spec").fill(source, volumeSources[volumeType(source)])
	},

	columns: "CAPACITY,STATUS,CLAIM",
	rowFields: []field{
		{"CAPACITY", "spec.capacity.storage", asText},
		{"ACCESS MODES", "spec.accessModes", asAccessModes},
		{"RECLAIM POLICY", "spec.persistentVolumeReclaimPolicy", asText},
		{"STATUS", "status.phase", asText},
		{"CLAIM", "spec.claimRef", asClaim},
		{"STORAGECLASS", "spec.storageClassName", asText},
		{"REASON", "status.reason", asText},
		{"VOLUMEMODE", "spec.volumeMode", asText},
	},
}

// defaultMark follows the name of the default storage class.
const defaultMark = " (default)"

var storageClassPrinter = &printer{
	kind: "StorageClass",
	keys: "IsDefaultClass",
	fields: []field{
		{"Provisioner", "provisioner", asText},
		{"Parameters", "parameters", asLabels},
		{"ReclaimPolicy", "reclaimPolicy", asText},
		{"VolumeBindingMode", "volumeBindingMode", asText},
		{"AllowVolumeExpansion", "allowVolumeExpansion", asBoolean},
	},
	read: func(d *description, o mapping) {
		delete(o.at("metadata"), "annotations") // they are printed on one line, with no telling where each ends
		setDefaultClass(o, d.own("IsDefaultClass") == "Yes")
	},

	columns: "PROVISIONER",
	rowFields: []field{
		{"PROVISIONER", "provisioner", asText},
		{"RECLAIMPOLICY", "reclaimPolicy", asText},
		{"VOLUMEBINDINGMODE", "volumeBindingMode", asText},
		{"ALLOWVOLUMEEXPANSION", "allowVolumeExpansion", asBoolean},
	},
	readRow: func(r row, o mapping) { setDefaultClass(o, strings.HasSuffix(r.get("NAME"), defaultMark)) },
}

func setDefaultClass(o mapping, isDefault bool) {
	if isDefault {
		o.at("metadata").at("annotations")["storageclass.kubernetes.io/is-default-class"] = text("true")
	}
}

var accessModes = map[string]text{"RWO": "ReadWriteOnce", "ROX": "ReadOnlyMany", "RWX": "ReadWriteMany", "RWOP": "ReadWriteOncePod"}

func asAccessModes(s string) value {
	var modes list
	for _, short := range splitList(s) {
		if mode, known := accessModes[short]; known {
			modes = append(modes, mode)
		}
	}
	return modes
}

func asClaim(s string) value {
	namespace, name, found := strings.Cut(s, "/")
	if !found {
		return nil
	}
	return mapping{"kind": text("PersistentVolumeClaim"), "namespace": text(namespace), "name": text(name)}
}
