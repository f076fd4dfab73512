package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// EtcdTag returns the tag of the local etcd's image.
func (v *View) EtcdTag() string {
	if tag := v.Cluster.Get("etcd.local.imageTag").Str(); tag != "" {
		return tag
	}
	return v.shippedEtcd()
}

func (v *View) shippedEtcd() string {
	if v.Release < v.Kubeadm {
		return catalog.Constants.Detail("etcd-for-previous", v.Kubeadm)
	}
	return catalog.Constants.Detail("etcd", v.Kubeadm)
}

// EtcdRelease returns a release whose catalog has the flags of the local etcd.
// If none has, it returns false with that of the etcd that kubeadm would choose.
func (v *View) EtcdRelease() (catalog.Release, bool) {
	for i, tag := range []string{v.EtcdTag(), v.shippedEtcd()} {
		for release := range catalog.Known().All() {
			if etcdMinor(catalog.Constants.Detail("etcd", release)) == etcdMinor(tag) {
				return release, i == 0
			}
		}
	}
	return v.Release, false
}

// EtcdName gives, for example, "etcd 3.6" for the etcd that a release ships.
func EtcdName(r catalog.Release) string {
	return "etcd 3." + strconv.Itoa(etcdMinor(catalog.Constants.Detail("etcd", r)))
}

// etcdMinor returns 5 for "3.5.21-0" or "v3.5.21", and 0 for a tag of another form.
func etcdMinor(tag string) int {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(tag, "v"), "3.")
	digits, _, hasPatch := strings.Cut(rest, ".")
	if minor, err := strconv.Atoi(digits); ok && hasPatch && err == nil {
		return minor
	}
	return 0
}

// EtcdDataDir returns the directory that the local etcd's pod mounts for its data.
func (v *View) EtcdDataDir() *yamldoc.Node {
	n := v.Cluster.Get("etcd.local.dataDir")
	if n.IsZero() {
		return n.Instead(yamldoc.String, "/var/lib/etcd")
	}
	return n
}

// EtcdFlagOf returns the flag that etcd takes from a variable, such as log-level from ETCD_LOG_LEVEL.
func EtcdFlagOf(variable string) (string, bool) {
	rest, ok := strings.CutPrefix(variable, "ETCD_")
	return strings.ReplaceAll(strings.ToLower(rest), "_", "-"), ok && rest == strings.ToUpper(rest) && !strings.Contains(rest, "-")
}

// addEtcdVariables adds the flags that only the pod's environment sets.
func (c *CommandLine) addEtcdVariables() {
	taken := map[string]bool{"version": true}
	for _, variable := range slices.Backward(c.Section.Get("extraEnvs").Items()) {
		name, value := variable.Get("name"), variable.Get("value")
		flag, ok := EtcdFlagOf(name.Str())
		if _, known := catalog.Etcd.Flag(flag, c.Release); !ok || !known || taken[flag] {
			continue
		}
		taken[flag] = true
		arg := Arg{flag, value.Str(), variable, name, value}
		switch {
		case c.Has(flag):
		case variable.Get("valueFrom").IsSet() || strings.Contains(arg.Value, "$("):
			c.Args = append(c.Args, arg.unknown())
		case !value.IsZero():
			c.Args = append(c.Args, arg)
		}
	}
}
