package demo

import (
	"strconv"
	"time"
)

// What the kubelet and CRI-O log over a pod's life.

const (
	aboutPod    = `pod="$ns/$pod" podUID="$uid"`
	aboutVolume = `volume \"$volume\" (UniqueName: \"kubernetes.io/$plugin/$uid-$volume\")`
	ofPod       = ` pod \"$pod\" (UID: \"$uid\") " pod="$ns/$pod"`
	plegEvent   = `I kubelet.go:2453] "SyncLoop (PLEG): event for pod" pod="$ns/$pod" event={"ID":"$uid","Type":`
	criRequest  = ` id=$request name=/runtime.v1.RuntimeService/`
	notFound    = `rpc error: code = NotFound desc = could not find container \"$id\": container with ID starting with $id not found: ID does not exist`
)

// start takes a pod from its arrival to ready.
func (a *actor) start() {
	a.admit()
	a.mount(a.pod.volumes)
	a.launch()
}

func (a *actor) syncLoop(caller, verb line) {
	source := line("api")
	if a.pod.static() {
		source = "file"
	}
	a.kubelet(`I ` + caller + `] "SyncLoop ` + verb + `" source="` + source + `" pods=["$ns/$pod"]`)
}

func (a *actor) admit() {
	if !a.pod.static() {
		a.scheduledEvent()
	}
	a.syncLoop("kubelet.go:2421", "ADD")
	a.wait(40 * time.Millisecond)
	for _, a.volume = range a.pod.volumes {
		a.kubelet(`I reconciler_common.go:245] "operationExecutor.VerifyControllerAttachedVolume started for ` + aboutVolume + ofPod)
	}
	a.wait(100 * time.Millisecond)
}

const mountStarted = `I reconciler_common.go:218] "operationExecutor.MountVolume started for ` + aboutVolume + ofPod

func (a *actor) mount(volumes []volume) {
	for _, a.volume = range volumes {
		a.kubelet(mountStarted)
		a.wait(4 * time.Millisecond)
		a.kubelet(`I operation_generator.go:637] "MountVolume.SetUp succeeded for ` + aboutVolume + ofPod)
	}
}

func (a *actor) launch() {
	a.wait(200 * time.Millisecond)
	a.kubelet(`I util.go:30] "No sandbox for pod can be found. Need to start a new one" pod="$ns/$pod"`)
	a.request = a.uuid()
	a.crio(`I "Running pod sandbox: $ns/$pod/POD"` + criRequest + `RunPodSandbox`)
	a.wait(400 * time.Millisecond)
	a.crio(`I "Ran pod sandbox $sandbox with infra container: $ns/$pod/POD"` + criRequest + `RunPodSandbox`)
	if a.rand.IntN(2) == 0 {
		a.kubelet(`W manager.go:1169] Failed to process watch event {EventType:0 Name:$cgroup/crio-$sandbox WatchSource:0}: Error finding container $sandbox: Status 404 returned error can't find the container with id $sandbox`)
	}
	a.kubelet(plegEvent + `"ContainerStarted","Data":"$sandbox"}`)
	a.eachContainer(a.startContainer)
	if a.pod.owner != "Job" {
		a.becomeReady()
	}
	took := line(strconv.FormatFloat((a.at - a.pod.created).Seconds(), 'f', 6, 64))
	a.kubelet(`I pod_startup_latency_tracker.go:104] "Observed pod startup duration" pod="$ns/$pod" podStartSLOduration=` + took + ` podStartE2EDuration="` + took + `s" observedRunningTime="$gotime"`)
}

// eachContainer runs step for every container, and ends on the main one.
func (a *actor) eachContainer(step func()) {
	for _, a.container = range a.pod.containers {
		step()
	}
	a.container = a.pod.containers[0]
}

func (a *actor) startContainer() {
	c := a.container
	if c.previous = c.current; c.previous != nil {
		c.restarts++
	}
	c.current = &run{id: a.hex(64)}
	a.request = a.uuid()
	a.crio(`I "Creating container: $ns/$pod/$container"` + criRequest + `CreateContainer`)
	a.wait(150 * time.Millisecond)
	a.crio(`I "Created container $id: $ns/$pod/$container"` + criRequest + `CreateContainer`)
	a.request = a.uuid()
	a.crio(`I "Starting container: $id"` + criRequest + `StartContainer`)
	a.wait(12 * time.Millisecond)
	a.crio(`I "Started container" PID=$port containerID=$id description=$ns/$pod/$container` + criRequest + `StartContainer sandboxID=$sandbox`)
	c.current.from = a.at
	a.containerEvent("Normal", "Started", "Started container $container")
	a.wait(500 * time.Millisecond)
	a.kubelet(plegEvent + `"ContainerStarted","Data":"$id"}`)
}

const probeFailed = `I prober.go:107] "Probe failed" probeType="Readiness" ` + aboutPod + ` containerName="$container" probeResult="failure" output=`

func (a *actor) becomeReady() {
	a.kubelet(`I kubelet.go:2542] "SyncLoop (probe)" probe="readiness" status="" pod="$ns/$pod"`)
	if !a.pod.static() && a.rand.IntN(3) == 0 { // the first probe often comes too early
		a.kubelet(probeFailed + "<\n        waiting for caches to fill\n        not ready yet\n >")
	}
	a.wait(2 * time.Second)
	a.kubelet(`I kubelet.go:2542] "SyncLoop (probe)" probe="readiness" status="ready" pod="$ns/$pod"`)
}

// exit ends the current container, which the kubelet notices on its next relist.
func (a *actor) exit(code int) {
	a.container.current.to, a.container.current.exitCode = a.at, code
	a.wait(600 * time.Millisecond)
	a.kubelet(`I generic.go:334] "Generic (PLEG): container finished" podID="$uid" containerID="$id" exitCode=` + line(strconv.Itoa(code)))
	a.kubelet(plegEvent + `"ContainerDied","Data":"$id"}`)
}

// stop deletes a running pod.
func (a *actor) stop() {
	if a.pod.static() {
		a.syncLoop("kubelet.go:2431", "REMOVE")
	} else {
		a.syncLoop("kubelet.go:2437", "DELETE")
	}
	a.eachContainer(a.kill)
	a.cleanUp()
}

func (a *actor) kill() {
	a.kubelet(`I kuberuntime_container.go:808] "Killing container with a grace period" ` + aboutPod + ` containerName="$container" containerID="cri-o://$id" gracePeriod=30`)
	a.containerEvent("Normal", "Killing", "Stopping container $container")
	a.request = a.uuid()
	a.crio(`I "Stopping container: $id (timeout: 30s)"` + criRequest + `StopContainer`)
	code := 0
	if !a.pod.static() && a.rand.IntN(8) == 0 { // it ignores SIGTERM: 137, but not out of memory
		a.at += 30 * time.Second
		code = 137
	}
	a.wait(200 * time.Millisecond)
	a.crio(`I "Stopped container $id: $ns/$pod/$container"` + criRequest + `StopContainer`)
	a.exit(code)
}

// cleanUp removes a pod whose containers have ended. This is where most of the harmless errors come from.
func (a *actor) cleanUp() {
	a.request = a.uuid()
	a.crio(`I "Stopped pod sandbox: $sandbox"` + criRequest + `StopPodSandbox`)
	a.kubelet(plegEvent + `"ContainerDied","Data":"$sandbox"}`)
	for _, a.volume = range a.pod.volumes {
		a.kubelet(`I reconciler_common.go:159] "operationExecutor.UnmountVolume started for ` + aboutVolume + ` pod \"$uid\" (UID: \"$uid\") "`)
		a.wait(5 * time.Millisecond)
		a.kubelet(`I reconciler_common.go:293] "Volume detached for ` + aboutVolume + ` on node \"$node\" DevicePath \"\""`)
	}
	a.wait(700 * time.Millisecond)
	if !a.pod.static() {
		a.syncLoop("kubelet.go:2431", "REMOVE")
	}
	a.eachContainer(func() {
		a.kubelet(`I scope.go:117] "RemoveContainer" containerID="$id"`)
		a.wait(20 * time.Millisecond)
		a.crio(`I "Removed container $id: $ns/$pod/$container" id=$uuid name=/runtime.v1.RuntimeService/RemoveContainer`)
		if a.rand.IntN(3) > 0 {
			a.kubelet(`E log.go:32] "ContainerStatus from runtime service failed" err="` + notFound + `" containerID="$id"`)
			a.kubelet(`I pod_container_deletor.go:53] "DeleteContainer returned error" containerID={"Type":"cri-o","ID":"$id"} err="failed to get container status \"$id\": ` + notFound + `"`)
		}
	})
	a.wait(1500 * time.Millisecond)
	a.kubelet(`I kubelet_volumes.go:163] "Cleaned up orphaned pod volumes dir" podUID="$uid" path="/var/lib/kubelet/pods/$uid/volumes"`)
	a.eachContainer(func() {
		a.kubelet(`E cpu_manager.go:410] "RemoveStaleState: removing container" podUID="$uid" containerName="$container"`)
		a.kubelet(`I state_mem.go:107] "Deleted CPUSet assignment" podUID="$uid" containerName="$container"`)
		a.kubelet(`I memory_manager.go:354] "RemoveStaleState removing state" podUID="$uid" containerName="$container"`)
	})
}
