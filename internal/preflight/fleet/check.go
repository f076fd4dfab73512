package fleet

import (
	"net/netip"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Check is one check that takes more than one host.
type Check struct {
	// Name is stable: users ignore checks by it.
	Name     string
	Severity finding.Severity
	// Summary says in sentences what holds if the check passes. Remedy goes with every row that has none of its own.
	Summary, Remedy string
	// TriesPaths tells that the check has nothing to judge unless the role has tried the network.
	TriesPaths bool

	judge func(*comparison)
}

// Checks lists them all.
func Checks() []*Check {
	return []*Check{
		duplicateNodeName, duplicateProductUUID, duplicateMAC, duplicateMachineID, clockSkew,
		mixedVersions, mixedCgroupDrivers, sharedResolvConf, podRangeSize, etcdBlocksJoin,
		portReachable, addressReachable, endpointReachable, packetSize, mixedMTU,
		hostRoles, notChecked, notCompared, notTried,
	}
}

// Declaration returns what the docs and the ignore list know of the check.
func (c *Check) Declaration() checkname.Declaration {
	return checkname.Declaration{Name: c.Name, Scope: checkname.Fleet, Own: true, When: "the role", Level: c.Severity, Summary: c.Summary, Remedy: c.Remedy}
}

type host struct {
	name string
	*Result
}

// comparison is what the checks judge. It takes their rows.
type comparison struct {
	Fleet
	// hosts have a result, and absent ones have none.
	hosts, absent []host

	faults map[fault][]Trial
	// reached holds the ports, and answers the addresses, that any host has reached.
	reached map[sample]bool
	answers map[netip.Addr]bool

	current *Check
	rows    []Row
}

// add gives the current check a row, which may be changed until the next is added.
func (c *comparison) add(hosts []string, status preflight.Status, format string, args ...any) *Row {
	c.rows = append(c.rows, Row{Check: preflight.Result(c.current.Name, status, format, args...), Hosts: hosts})
	return &c.rows[len(c.rows)-1]
}
