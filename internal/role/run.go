package role

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
)

// Run is one application of the role to a play. Under serial it spans the batches.
type Run struct {
	// play lasts for all batches, and batch for the present one.
	play, batch *store
}

// Open returns the run that is kept in a directory.
func Open(dir string) *Run {
	return &Run{&store{dir: filepath.Join(dir, "play")}, &store{dir: filepath.Join(dir, "batch")}}
}

// Err returns the first fault in keeping the run's results.
func (r *Run) Err() error { return cmp.Or(r.play.err, r.batch.err) }

// Settings is what a batch begins with.
type Settings struct {
	Inventory
	Strategy string `json:"-"`
	Forks    int    `json:"-"`
	// Network tells to try the paths between the hosts.
	Network bool `json:"network"`
	// Variables are kubespray's for its network plugin and kube-vip.
	Variables  map[string]any `json:"variables"`
	ExtraPorts []string       `json:"-"`
}

// progress is what later batches know of earlier ones.
type progress struct {
	Play, Done []string
}

// schedule is the present batch.
type schedule struct {
	Hosts        []Host
	Batch        []string
	First        string
	GuessedGroup string
	Forks        int
	Network      bool
	Overlay      []fleet.OverlayPort
	KubeVIP      bool
	Began        time.Time
	// Secret is what the hosts' nonces are made from.
	Secret string
}

const (
	progressEntry entry[progress] = "progress"
	scheduleEntry entry[schedule] = "schedule"
	firstEntry    entry[string]   = "first"
)

// Visits tells the role's tasks which hosts they are for.
type Visits struct {
	// First is checked before the others.
	First string `json:"first,omitempty"`
	// Others has, for a host of the batch, those outside it that it visits too.
	Others map[string][]string `json:"others"`
}

// ErrNoHost is the end of a play that would check nothing.
var ErrNoHost = errors.New("preflight has no host to check: see that the inventory is read, that its groups have hosts, and that --limit leaves one of them")

// Begin plans a batch. Hosts outside it are looked at once in a play, so that the batch can be compared with them.
func (r *Run) Begin(s Settings) (Visits, error) {
	if len(s.Batch) == 0 {
		return Visits{}, ErrNoHost
	}
	if len(s.Batch) > 1 && (strings.HasSuffix(s.Strategy, "free") || strings.HasSuffix(s.Strategy, "host_pinned")) {
		return Visits{}, fmt.Errorf("the preflight role needs all hosts to take each step together, and under the strategy %s they do not: "+
			"give the role a play of its own with 'strategy: linear'", s.Strategy)
	}
	controlPlanes, guessed, err := s.controlPlanes()
	if err != nil {
		return Visits{}, err
	}
	overlay, err := fleet.OverlayPorts(s.Variables, s.ExtraPorts)
	if err != nil {
		return Visits{}, err
	}

	before, inBatch := progressEntry.value(r.play, ""), setOf(s.Batch)
	if !slices.Equal(before.Play, s.Play) || slices.ContainsFunc(before.Done, func(name string) bool { return inBatch[name] }) {
		r.play.clear()
		before.Done = nil
	}
	progressEntry.put(r.play, "", progress{s.Play, append(before.Done, s.Batch...)})
	r.batch.clear()

	hosts := s.hosts(controlPlanes)
	due := slices.DeleteFunc(slices.Clone(hosts), func(host Host) bool {
		// An earlier batch may have run the init since it was seen.
		seen := seenEntry.get(r.play, host.Name)
		return !inBatch[host.Name] && seen != nil && seen.Operation != preflight.Init
	})
	plan := schedule{
		Hosts: hosts, Batch: s.Batch, First: hosts[0].Name, GuessedGroup: guessed, Forks: max(s.Forks, 1),
		Network: s.Network, Overlay: overlay, KubeVIP: fleet.IsOn(s.Variables["kube_vip_enabled"]), Began: time.Now(), Secret: rand.Text(),
	}
	scheduleEntry.put(r.batch, "", plan)
	firstEntry.put(r.batch, "", plan.First)

	var others []string
	for _, host := range due {
		part := Part{Role: host.Role, Guessed: guessed != "", Outside: !inBatch[host.Name]}
		if s.Network {
			part.Hold = plan.lifetime(len(due), checkTime)
		}
		partEntry.put(r.batch, host.Name, part)
		if host.Name != plan.First {
			others = append(others, host.Name)
		}
	}
	return Visits{First: plan.First, Others: share(others, s.Batch)}, nil
}

// checkTime is a generous guess at one host's check. If a listener ends too early, the binary is merely sent again.
const checkTime = 5 * time.Second

// lifetime returns how long a process on a host has to last for one task over so many hosts, with some time to spare.
func (s schedule) lifetime(hosts int, each time.Duration) time.Duration {
	atOnce := min(s.Forks, len(s.Batch))
	return 20*time.Second + time.Duration((hosts+atOnce-1)/atOnce)*each
}
