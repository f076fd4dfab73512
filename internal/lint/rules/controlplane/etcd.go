package controlplane

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var etcdImage = &rule.Rule{
	ID:       "etcd-image",
	Severity: finding.Error,
	Summary:  "The etcd that imageTag names does not take the flags that kubeadm passes.",
	Detail:   "kubeadm passes the flags of etcd 3.5 up to 1.33, and those of 3.6 from 1.36. etcd 3.7 has dropped the former, and 3.5 lacks the latter.",
	Bad:      rule.Cluster + "etcd:\n  local:\n    imageTag: 3.5.21-0\n",
	Good:     rule.Cluster + "etcd:\n  local:\n    imageTag: 3.6.8-0\n",
	Version:  "1.36",
}

func (c command) etcd() {
	c.etcdVersion()
	if c.isUsual() && c.Section.Get("extraEnvs").IsZero() {
		return
	}
	if n := c.Given("config-file"); n != nil && !n.IsZero() {
		c.Report(idleFlag, n, "with 'config-file' etcd ignores every other flag, kubeadm's included").Remedy("move the settings to extraArgs")
		return
	}
	c.etcdTiming()
	c.etcdStorage()
	c.etcdSecurity()
	c.etcdLogging()
	c.etcdSuccessors()
	c.etcdURLs()
	c.etcdMembership()
	c.etcdProbes()
}

func (c command) isEtcd35() bool { return model.EtcdName(c.Release) == "etcd 3.5" }

func (c command) etcdVersion() {
	tag := c.Section.Get("imageTag")
	if tag.IsZero() || c.HasPatchedImage(catalog.Etcd) {
		return
	}
	for _, arg := range c.Args {
		if _, known := catalog.Etcd.Flag(arg.Name, c.Release); arg.Entry == nil && !known {
			if _, exact := c.EtcdRelease(); exact {
				c.Report(etcdImage, tag, "kubeadm %s passes '%s', which %s does not have", c.Kubeadm, arg.Name, model.EtcdName(c.Release)).
					Remedy("remove imageTag, or use an image of %s", model.EtcdName(c.Kubeadm)).Unless(c.Patched())
			}
			return
		}
	}
}

func (c command) etcdTiming() {
	const heartbeat, election = "heartbeat-interval", "election-timeout"
	c.within(
		limit{heartbeat, 1, unlimited}, limit{election, 1, 50000},
		limit{"compact-hash-check-time", aboveZero, unlimited}, limit{"experimental-compact-hash-check-time", aboveZero, unlimited},
	)
	c.warnIf(c.isEtcd35(), func() {
		c.within(limit{"corrupt-check-time", 0, unlimited}, limit{"experimental-corrupt-check-time", 0, unlimited})
	})
	if at := c.firstGiven(election, heartbeat); at != nil {
		beat, knowsBeat := c.number(heartbeat)
		if timeout, ok := c.number(election); ok && knowsBeat && timeout < 5*beat {
			c.Report(conflictingFlags, at, "'%s' (%v) is less than five times '%s' (%v)", election, timeout, heartbeat, beat).
				Remedy("set '%s' to %v or more", election, 5*beat)
		}
	}
}

func (c command) etcdStorage() {
	// A member cannot even announce itself in less.
	c.within(limit{"max-request-bytes", 64, unlimited})
	if quota, ok := c.number("quota-backend-bytes"); ok && quota > 0 && quota <= 64<<10 && c.Given("quota-backend-bytes") != nil {
		c.Report(flagValue, c.Given("quota-backend-bytes"), "the quota counts bytes, and etcd is past %v of them as soon as it starts", quota).Remedy("write 8589934592 for 8 GiB")
	}
	c.within(limit{"max-learners", 0, unlimited})
	modes := []string{"periodic", "revision"}
	if c.isEtcd35() {
		modes = append(modes, "")
	}
	c.choice("auto-compaction-mode", modes...)
	if n := c.filled("auto-compaction-retention"); n != nil {
		count, notCount := strconv.Atoi(n.Str())
		if _, notDuration := time.ParseDuration(n.Str()); (notCount != nil || count < 0) && notDuration != nil {
			c.Report(flagValue, n, "%s is neither a count nor a duration", words.Show(n)).Remedy("write a number of hours or revisions, or a duration such as 30m")
		}
	}
	const persist = "experimental-enable-lease-checkpoint-persist"
	if n := c.Given(persist); n != nil && c.IsOn(persist) && !c.IsOn("experimental-enable-lease-checkpoint") && !c.Gates().Enabled("LeaseCheckpoint") {
		c.Report(missingFlag, n, "'%s' needs lease checkpoints", persist).Remedy("set 'experimental-enable-lease-checkpoint' to true").Unless(c.Patched())
	}
}

// etcdMembers splits a list as etcd does, with no quoting.
func (c command) etcdMembers(flag string) []member {
	var all []member
	if n := c.Given(flag); n != nil && !n.Broken {
		for text := range strings.SplitSeq(n.Str(), ",") {
			all = append(all, member{text, n})
		}
	}
	return all
}

func (c command) etcdSecurity() {
	c.choice("tls-min-version", "TLS1.2", "TLS1.3", "")
	c.choice("tls-max-version", "TLS1.2", "TLS1.3", "")
	suites := c.cipherSuites(c.etcdMembers("cipher-suites"))
	if c.Given("tls-min-version") != nil && c.text("tls-min-version") == "TLS1.3" {
		if c.text("tls-max-version") == "TLS1.2" {
			c.Report(conflictingFlags, c.Value("tls-max-version"), "'tls-max-version' is below 'tls-min-version'").Remedy("remove it")
		}
		if suites != nil {
			c.Report(conflictingFlags, suites, "cipher suites cannot be chosen when only TLS 1.3 is allowed").Remedy("remove 'cipher-suites', or allow TLS1.2")
		}
	}
	if suites != nil && c.text("tls-min-version") != "TLS1.3" {
		expect.HTTP2Suite(c.Pass, flagValue, suites, c.Value("tls-min-version"))
	}
	c.together("cert-file", "key-file")
	c.together("peer-cert-file", "peer-key-file")
	c.together("client-cert-file", "client-key-file")
	c.together("peer-client-cert-file", "peer-client-key-file")
	if c.Given("peer-cert-allowed-cn") != nil && c.Given("peer-cert-allowed-hostname") != nil {
		c.conflict("peer-cert-allowed-cn", "peer-cert-allowed-hostname")
	}
	if options := c.etcdMembers("auth-token"); len(options) > 0 {
		malformed := slices.ContainsFunc(options[1:], func(option member) bool { return strings.Count(option.text, "=") != 1 })
		if kind := options[0].text; malformed || kind != "simple" && kind != "jwt" && kind != "" {
			c.Report(flagValue, options[0].in, "'auth-token' is not a type of token with key=value options").Remedy("write simple, or jwt and its options")
		}
	}
}

// etcdSuccessors finds an experimental flag beside the flag or the gate that took its place, which etcd 3.6 refuses.
func (c command) etcdSuccessors() {
	seen := map[string]bool{}
	for _, arg := range c.Args {
		if !strings.HasPrefix(arg.Name, "experimental-") || seen[arg.Name] {
			continue
		}
		flag, known := catalog.Etcd.Flag(arg.Name, c.Release)
		if seen[arg.Name] = true; !known || flag.Successor == "" {
			continue
		}
		successor, gate, isGate := strings.Cut(flag.Successor, "=")
		switch {
		case !c.Has(successor) || isGate && !c.setsGate(gate):
		case arg.Entry == nil:
			c.conflict(successor, arg.Name).Remedy("use '%s' until kubeadm stops passing it", arg.Name)
		case isGate:
			c.conflict(arg.Name, successor).Remedy("remove '%s': the gate %s says the same", arg.Name, gate)
		default:
			c.conflict(arg.Name, successor).Remedy("use '%s' alone", successor)
		}
	}
}

// setsGate reports whether the command line sets one of etcd's gates, by its name or by its stage.
func (c command) setsGate(name string) bool {
	gate, _ := catalog.Etcd.Gate(name, c.Release)
	return slices.ContainsFunc(c.Gates().Settings, func(setting model.GateSetting) bool {
		return setting.Name == name || strings.EqualFold(setting.Name, "All"+gate.Stage)
	})
}
