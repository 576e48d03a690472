package demo

import "time"

// The lesser problems, which have nothing to do with the incident.

var (
	priceSync   = &workload{"shop", "price-sync", "ReplicaSet", "price-sync", jobProgram, "", serverVolumes[:1]}
	salesReport = &workload{"reports", "sales-report", "ReplicaSet", "sales-report", jobProgram, "", []volume{{"warehouse-login", "secret"}}}
)

const nilMapPanic = `F panic: assignment to entry in nil map

goroutine 1 [running]:
example.com/shop/prices.(*Table).Merge(0xc000124060, {0xc0001a8000, 0x40, 0x40})
	/src/prices/table.go:87 +0x11c
main.main()
	/src/cmd/price-sync/main.go:41 +0x2a5`

// crashLoop deploys a workload that panics a few seconds after every start, to the end.
func (g *generator) crashLoop() {
	a := g.newPod(priceSync, g.nodes[1], 23*time.Minute+g.between(0, time.Second))
	a.start()
	g.resident = append(g.resident, a.pod)
	for backOff := 10 * time.Second; ; backOff = min(2*backOff, 5*time.Minute) {
		a.wait(4 * time.Second)
		a.logAs(plain, nilMapPanic)
		a.exit(2)
		again := a.at + backOff
		for ; a.at < again; a.wait(80 * time.Second) {
			a.kubelet(`E pod_workers.go:1301] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"$container\" with CrashLoopBackOff: \"back-off ` +
				line(backOff.String()) + ` restarting failed container=$container pod=${pod}_$ns($uid)\"" ` + aboutPod)
		}
		if a.until(again); a.at > g.end-time.Minute {
			return
		}
		a.containerEvent("Warning", "BackOff", "Back-off restarting failed container $container in pod ${pod}_$ns($uid)")
		a.startContainer()
	}
}

// blockMount deploys a workload some minutes before its secret.
func (g *generator) blockMount() {
	a := g.newPod(salesReport, g.nodes[0], 28*time.Minute+g.between(0, time.Second))
	a.admit()
	a.mount(a.pod.volumes[:1])
	a.volume = a.pod.volumes[1]
	const missing = `secret "$volume" not found`
	for retry := 500 * time.Millisecond; a.at < a.pod.created+7*time.Minute; retry = min(2*retry, 122*time.Second) {
		a.kubelet(mountStarted)
		a.kubelet(`E secret.go:189] Couldn't get secret $ns/$volume: ` + missing)
		a.kubelet(`E nestedpendingoperations.go:348] Operation for "{volumeName:kubernetes.io/secret/$uid-$volume podName:$uid nodeName:}" failed. No retries permitted until ` +
			line(a.time().Add(retry).String()+" (durationBeforeRetry "+retry.String()) +
			`). Error: MountVolume.SetUp failed for volume "$volume" (UniqueName: "kubernetes.io/secret/$uid-$volume") pod "$pod" (UID: "$uid") : ` + missing)
		if retry > time.Minute {
			a.podEvent("Warning", "FailedMount", `MountVolume.SetUp failed for volume "$volume" : `+missing)
		}
		a.at += retry
	}
	a.mount(a.pod.volumes[1:])
	a.launch()
	g.resident = append(g.resident, a.pod)
}
