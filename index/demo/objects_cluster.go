package demo

import (
	"fmt"
	"time"
)

// The cluster's history. The upgrade ends with the rollout of the schedulers, well before the incident.
const (
	installBegins     = -5 * time.Hour
	installEnds       = installBegins + 36*time.Minute
	upgradeBegins     = -110 * time.Minute
	operatorsUpgraded = -65 * time.Minute // all but the last two, which wait for the nodes' reboots
	upgradeEnds       = 19 * time.Minute

	installedVersion = "4.18.3"
	clusterVersion   = "4.18.4"

	configAPI   = "config.openshift.io/v1"
	configFiles = "cluster-scoped-resources/config.openshift.io/"
)

// The etcd operator can report the slow member only once the API answers again, and takes a while to trust it.
const (
	etcdDegraded  = stallEnds + 3*time.Second
	etcdRecovered = stallEnds + 3*time.Minute
)

func (g *generator) degradeEtcdOperator() {
	a := g.find(etcdOperator, g.nodes[1])
	const changed = "Status for clusteroperator/etcd changed: Degraded changed from "
	a.until(etcdDegraded).operatorEvent(changed + `False to True ("EtcdMembersDegraded: 2 of 3 members are available, master-2 is unhealthy")`)
	a.until(etcdRecovered).operatorEvent(changed + `True to False ("EtcdMembersDegraded: No unhealthy members found")`)
}

// writeOperators writes the operators in the order in which an upgrade takes them.
func (g *generator) writeOperators() {
	names := []string{
		"etcd", "kube-apiserver", "kube-controller-manager", "authentication", "console", "ingress",
		"monitoring", "operator-lifecycle-manager", "network", "dns", "machine-config", "kube-scheduler",
	}
	var operators []string
	for i, name := range names {
		step := time.Duration(i + 1)
		available := installBegins + (installEnds-installBegins)*step/time.Duration(len(names)+1)
		upgraded := upgradeBegins + (operatorsUpgraded-upgradeBegins)*step/time.Duration(len(names)-2)
		if after := len(names) - i; after <= 2 {
			upgraded = upgradeEnds - time.Duration(after)*time.Minute
		}
		degraded := condition{"Degraded", "False", available, "AsExpected", ""}
		if name == "etcd" && !g.healthy {
			degraded.since, degraded.message = etcdRecovered, "EtcdMembersDegraded: No unhealthy members found"
		}
		operators = append(operators, objectYAML(configAPI, "ClusterOperator", "", name, installBegins)+"spec: {}\nstatus:\n  conditions:\n"+
			conditionsYAML("  ", degraded, condition{"Progressing", "False", upgraded, "AsExpected", ""}, condition{"Available", "True", available, "AsExpected", ""})+
			"  versions:\n  - name: operator\n    version: "+clusterVersion+"\n")
	}
	g.writeList(configFiles+"clusteroperators.yaml", configAPI, "ClusterOperator", operators)
}

func (g *generator) writeVersion() {
	const step = "  - completionTime: %q\n    startedTime: %q\n    state: Completed\n    version: %s\n"
	version := objectYAML(configAPI, "ClusterVersion", "", "version", installBegins) + "spec:\n  channel: stable-4.18\nstatus:\n  conditions:\n" +
		conditionsYAML("  ",
			condition{"Available", "True", installEnds, "", "Done applying " + clusterVersion},
			condition{"Failing", "False", installEnds, "", ""},
			condition{"Progressing", "False", upgradeEnds, "", "Cluster version is " + clusterVersion}) +
		"  desired:\n    version: " + clusterVersion + "\n  history:\n" +
		fmt.Sprintf(step, stamp(upgradeEnds), stamp(upgradeBegins), clusterVersion) +
		fmt.Sprintf(step, stamp(installEnds), stamp(installBegins), installedVersion)
	g.writeList(configFiles+"clusterversions.yaml", configAPI, "ClusterVersion", []string{version})

	infrastructure := objectYAML(configAPI, "Infrastructure", "", "cluster", installBegins) +
		"status:\n  controlPlaneTopology: HighlyAvailable\n  platform: BareMetal\n  platformStatus:\n    type: BareMetal\n"
	g.writeList(configFiles+"infrastructures.yaml", configAPI, "Infrastructure", []string{infrastructure})
}

// writePools writes a pool of the masters, and an empty one of workers, as a compact cluster has.
func (g *generator) writePools() {
	const api = "machineconfiguration.openshift.io/v1"
	pool := func(name string, machines int, updated time.Duration) string {
		config := "rendered-" + name + "-" + uidOf("MachineConfig", "", name)[:8]
		return objectYAML(api, "MachineConfigPool", "", name, installBegins) + "status:\n  conditions:\n" +
			conditionsYAML("  ",
				condition{"Degraded", "False", installEnds, "", ""},
				condition{"Updated", "True", updated, "", "All nodes are updated with MachineConfig " + config},
				condition{"Updating", "False", updated, "", ""}) +
			fmt.Sprintf("  configuration:\n    name: %[1]s\n  degradedMachineCount: 0\n  machineCount: %[2]d\n  readyMachineCount: %[2]d\n  updatedMachineCount: %[2]d\n",
				config, machines)
	}
	g.writeList("cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools.yaml", api, "MachineConfigPool",
		[]string{pool("master", len(g.nodes), g.nodes[0].ready()+time.Minute), pool("worker", 0, operatorsUpgraded)})
}
