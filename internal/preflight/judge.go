package preflight

import (
	"slices"
	"strings"
)

type judge struct {
	*Plan
	*Facts
	checks []Check
}

// Judge makes every check that applies to the plan, once under each name.
func Judge(plan *Plan, facts *Facts) []Check {
	j := &judge{Plan: plan, Facts: facts}
	for _, group := range []struct {
		applies bool
		checks  []func()
	}{
		{true, []func(){j.privilegedUser}},
		{j.is(Init, Join, Member), []func(){j.membership}},
		{j.is(Init, Join, Member) && j.ControlPlane, []func(){j.capacity, j.kubernetesVersion, j.firewalld, j.rangeProxies, j.advertiseAddress}},
		{j.is(Init, Join, Member), []func(){
			j.freePorts, j.freePaths, j.apiProxy, j.swap, j.programs, j.hostname, j.kubeletVersion, j.kubeletService, j.endpoints,
		}},
		{j.RunsKubelet(), []func(){
			j.runtime, j.runtimeVersion, j.systemVerification, j.forwarding, j.externalEtcdVersion, j.externalEtcdCertificates,
			j.staticPodManifests, j.imagePull, j.cgroupDriver, j.failSwapOn, j.failCgroupV1, j.resolvConf, j.rangeOverlap,
			j.bridgeNetfilter, j.kernelModules, j.namedFilesExist,
		}},
		{!j.is(Reset), []func(){j.clock, j.diskSpace, j.etcdLatency}},
	} {
		for _, check := range group.checks {
			if group.applies {
				check()
			}
		}
	}
	return j.checks
}

// DependsOnPatch reports whether it matters which patch of its release kubeadm is. Starting kubeadm to ask would double a run's time.
func DependsOnPatch(plan *Plan, facts *Facts) bool {
	verdict := func(patch int) ([]Check, string) {
		variant := *plan
		variant.Kubeadm.Patch = patch
		shared, _ := (&judge{Plan: &variant, Facts: facts}).sharedResolvConf()
		return slices.DeleteFunc(Judge(&variant, facts), func(c Check) bool { return !c.Objects() }), shared
	}
	first, firstShared := verdict(0)
	latest, latestShared := verdict(LatestPatch)
	return !slices.Equal(first, latest) || firstShared != latestShared
}

// add records a result. Of several under one name the worst status stands, with every message that objects.
func (j *judge) add(check Check) {
	i := slices.IndexFunc(j.checks, func(other Check) bool { return other.Name == check.Name })
	if i < 0 {
		j.checks = append(j.checks, check)
		return
	}
	worse, other := j.checks[i], check
	if other.Status.Rank() > worse.Status.Rank() {
		worse, other = other, worse
	}
	if (other.Objects() || other.Status == worse.Status) && !strings.Contains(worse.Message, other.Message) {
		worse.Message += "; " + other.Message
	}
	if !strings.Contains(worse.Remedy, other.Remedy) {
		worse.Remedy += "; " + other.Remedy
	}
	j.checks[i] = worse
}

func (j *judge) pass(name, format string, args ...any) { j.add(Result(name, Pass, format, args...)) }

func (j *judge) warn(name, format string, args ...any) { j.add(Result(name, Warn, format, args...)) }

func (j *judge) fail(name, format string, args ...any) { j.add(Result(name, Fail, format, args...)) }

func (j *judge) skip(name, format string, args ...any) { j.add(Result(name, Skip, format, args...)) }

// failIf is the status of a fault that is sure to break the node only under a condition.
func failIf(sure bool) Status {
	if sure {
		return Fail
	}
	return Warn
}

// unknown records, at the check's level, that a probe has failed. It reports whether one has.
func (j *judge) unknown(name string, level Status, err error) bool {
	if err != nil {
		j.add(Result(name, level, "the check could not be made: %v", err).WithRemedy("remove the cause, or ignore the check"))
	}
	return err != nil
}

// leftToInstaller skips a check of something that a bare host does not have yet. It reports whether it did.
func (j *judge) leftToInstaller(name string) bool {
	if j.isBare() {
		j.skip(name, "the installer has yet to provide this")
	}
	return j.isBare()
}

// onlyForNewNodes skips a check that every member would fail. It reports whether it did.
func (j *judge) onlyForNewNodes(name string) bool {
	if j.is(Member) {
		j.skip(name, "the host is already a member")
	}
	return j.is(Member)
}

// byKubeletSettings records a fault that follows from a setting of the kubelet. Where that is a guess, it only warns and says so.
func (j *judge) byKubeletSettings(name string, known bool, format string, args ...any) {
	check := Result(name, failIf(known && !j.isBare()), format, args...)
	if !known {
		check.Message += " (the kubelet's real settings are unknown: name its file as kubelet_config)"
	}
	j.add(check)
}
