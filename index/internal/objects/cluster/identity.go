package cluster

import (
	"cmp"
	"strings"

	"braid/index/internal/objects/health"
)

// providers are the schemes of nodes' provider IDs, as people call them.
var providers = map[string]string{"aws": "AWS", "gce": "GCP", "azure": "Azure", "vsphere": "VSphere", "openstack": "OpenStack"}

// identify finds the cluster's version, platform and phases.
func (c *Cluster) identify(files []File) {
	status := c.first("ClusterVersion").Get("status")
	c.Phases, c.Version = health.PhasesOf(status), status.Str("desired", "version")
	for _, phase := range c.Phases {
		if phase.Completed { // during an upgrade it is still at the version before
			c.Version = phase.Version
		}
	}
	for _, f := range files {
		c.Version = cmp.Or(c.Version, f.Version)
	}
	if c.Version == "" {
		c.Version = c.kubeletVersion()
	}
	infrastructure := c.first("Infrastructure").Get("status")
	provider, _, isURL := strings.Cut(c.first("Node").Str("spec", "providerID"), "://")
	if c.Platform = cmp.Or(infrastructure.Str("platformStatus", "type"), infrastructure.Str("platform")); isURL {
		c.Platform = cmp.Or(c.Platform, providers[provider], provider)
	}
}

// kubeletVersion is the version that most nodes have.
func (c *Cluster) kubeletVersion() (commonest string) {
	counts := map[string]int{}
	for _, node := range c.OfKind("Node") {
		version := node.StatusValue().Str("nodeInfo", "kubeletVersion")
		if counts[version]++; version != "" && (commonest == "" || counts[version] > counts[commonest]) {
			commonest = version
		}
	}
	return commonest
}
