package format

import (
	"bytes"
	"strings"
	"sync"

	"braid/index/internal/format/payload"
	"braid/index/internal/scan"
)

// k3s and MicroK8s run all of Kubernetes in one process, so the journal gives all its lines one name.
// A line's source file says which component wrote it, where only one component has a file of that name.

// isCombined reports whether a program holds several components.
func isCombined(program string) bool {
	return program == "k3s" || program == "k3s-agent" || program == "k3s-server" || strings.HasSuffix(program, "kubelite")
}

// startsCombined reports whether a log with no journal prefix is that of such a program.
func startsCombined(path string, start []byte) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "microk8s.daemon-"), ".")
	return isCombined(name) || bytes.Contains(start[:min(len(start), 4*payload.LongestHeader)], []byte(`msg="Starting k3s `))
}

// componentFiles lists the source files of each component. A name that ends in "*" is a prefix.
var componentFiles = [...]struct{ component, files string }{
	{"kubelet", `kubelet* kuberuntime* pod_workers prober* reconciler_common reconciler_new reconstruct* operation_generator
		eviction_manager image_gc_manager container_gc container_log_manager container_manager* cpu_manager memory_manager topology_manager
		state_mem state_checkpoint policy_none qos_container_manager* node_container_manager* pod_container_deletor pod_startup_latency_tracker
		status_manager setters scope generic remote_runtime remote_image cri_stats_provider fs_resource_analyzer volume_manager plugin_manager
		csi_plugin csi_mounter projected configmap secret dns oom_watcher* nodeshutdown* nodelease mirror_client desired_state_of_world_populator`},
	{"kube-apiserver", `genericapiserver authentication cacher alloc storage_rbac storage_scheduling apf_controller apiservice_controller
		autoregister_controller available_controller remote_available_controller local_available_controller crdregistration_controller
		customresource_discovery_controller establishing_controller naming_controller crd_finalizer handler_proxy handler_discovery aggregator
		dispatcher timeout finisher writers wrap status healthz cluster_authentication_trust_controller`},
	{"kube-controller-manager", `controllermanager node_lifecycle_controller taint_manager taint_eviction garbagecollector graph_builder
		replica_set deployment_controller daemon_controller stateful_set* job_controller cronjob_controller* horizontal disruption
		endpoints_controller endpointslice* namespace_controller resource_quota* pv_controller* pvc_protection_controller
		attach_detach_controller gc_controller range_allocator node_ipam_controller ttl_controller ttlafterfinished_controller`},
	{"kube-scheduler", `scheduler schedule_one scheduling_queue eventhandlers preemption default_preemption`},
	{"kube-proxy", `proxier conntrack`},
}

// componentOf returns the component that wrote a line of a combined process, or "" where the line does not say.
func componentOf(l *line) string {
	// Only etcd and its client write zap's JSON. The header may have been read no further than its time, so it cannot tell the caller.
	if opening := l.Payload[:min(len(l.Payload), payload.LongestHeader)]; scan.HasPrefix(opening, `{"level":`) {
		if bytes.Contains(l.Subsystem, []byte("client")) || !bytes.Contains(opening, []byte(`"caller":`)) {
			return ""
		}
		return "etcd"
	}
	if l.Header.Format != &payload.Klog {
		return ""
	}
	return componentsByFile().find(scan.View(l.Subsystem))
}

type fileTable struct {
	exact    map[string]string
	prefixes [][2]string
}

var componentsByFile = sync.OnceValue(func() *fileTable {
	t := &fileTable{exact: map[string]string{}}
	for _, c := range componentFiles {
		for file := range strings.FieldsSeq(c.files) {
			if prefix, ok := strings.CutSuffix(file, "*"); ok {
				t.prefixes = append(t.prefixes, [2]string{prefix, c.component})
			} else {
				t.exact[file] = c.component
			}
		}
	}
	return t
})

func (t *fileTable) find(file string) string {
	for _, p := range t.prefixes {
		if strings.HasPrefix(file, p[0]) {
			return p[1]
		}
	}
	return t.exact[file]
}
