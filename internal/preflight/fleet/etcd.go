package fleet

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

var etcdBlocksJoin = &Check{
	Name: "EtcdBlocksJoin", Severity: finding.Error,
	Summary: "The running control-plane nodes see no fault of etcd that would stop a join. This covers the joining hosts that cannot ask etcd themselves.",
	Remedy:  "repair etcd before the join",
	judge:   judgeEtcdObstacles,
}

// judgeEtcdObstacles takes one member's word, as they all see the same etcd.
func judgeEtcdObstacles(c *comparison) {
	reporter := slices.IndexFunc(c.hosts, func(h host) bool { return len(h.Profile.Obstacles) > 0 })
	if reporter < 0 {
		return
	}
	for _, obstacle := range c.hosts[reporter].Profile.Obstacles {
		var stopped []string
		for _, h := range c.hosts {
			if h.Operation == preflight.Join && c.stops(obstacle, h) {
				stopped = append(stopped, h.name)
			}
		}
		if len(stopped) > 0 {
			row := c.add(stopped, preflight.Fail, "these hosts cannot join, since %s sees that %s", c.hosts[reporter].name, obstacle.Message)
			row.Remedy = cmp.Or(obstacle.Remedy, row.Remedy)
		}
	}
}

func (c *comparison) stops(obstacle preflight.Obstacle, h host) bool {
	// Only a control plane has this check, and it skips it where it cannot ask etcd.
	own := slices.IndexFunc(h.Checks, func(check preflight.Check) bool { return check.Name == "EtcdMembers" })
	if own < 0 {
		return obstacle.StopsWorkers
	}
	station := c.Stations[h.name]
	spared := station != nil && station.Services[preflight.EtcdPeerService].At.Addr().String() == obstacle.Spares
	return h.Checks[own].Status == preflight.Skip && !spared
}
