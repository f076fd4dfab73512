package model

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// InputFile is a file that a component opens as it starts, by its path in the container.
type InputFile struct {
	Arg  Arg
	Path string
}

// InputFiles returns the files that the arguments name, kubeadm's own included.
func (c *CommandLine) InputFiles() []InputFile {
	last := make(map[string]int, len(c.Args))
	for i, arg := range c.Args {
		last[arg.Flag()] = i
	}
	var files []InputFile
	for i, arg := range c.Args {
		switch flag := arg.Flag(); {
		case arg.ValueNode.Broken:
		case flag == "tls-sni-cert-key":
			pair, _, _ := strings.Cut(arg.Value, ":")
			for file := range strings.SplitSeq(pair, ",") {
				files = append(files, InputFile{arg, strings.TrimSpace(file)})
			}
		case flag == "service-account-key-file", last[flag] == i && arg.Value != "" && c.opens(flag, arg.Value):
			files = append(files, InputFile{arg, arg.Value})
		}
	}
	return files
}

func (c *CommandLine) opens(flag, value string) bool {
	switch flag {
	case "audit-webhook-config-file":
		return !c.Value("audit-policy-file").IsZero()
	case "leader-migration-config":
		return c.IsOn("enable-leader-migration")
	case "tracing-config-file":
		return c.Gates().Enabled("APIServerTracing")
	case "service-account-signing-endpoint":
		return !strings.HasPrefix(value, "@")
	case "allow-metric-labels-manifest":
		return catalog.MetricsFlagsAreValidated.In(c.Release)
	case "cloud-config":
		return c.Component == catalog.APIServer
	case "kubeconfig":
		return !c.HasSchedulerFile()
	case "config":
		return c.Component == catalog.Scheduler
	case "authentication-config", "authorization-config", "encryption-provider-config", "storage-compression-config",
		"authentication-kubeconfig", "authorization-kubeconfig", "etcd-cafile", "etcd-certfile", "etcd-keyfile",
		"kubelet-certificate-authority", "kubelet-client-certificate", "kubelet-client-key",
		"pv-recycler-pod-template-filepath-hostpath", "pv-recycler-pod-template-filepath-nfs",
		"service-serving-signer-cert", "service-serving-signer-key", "service-serving-trust-bundle":
		return true
	}
	return strings.HasSuffix(flag, "-file")
}

// HasSchedulerFile reports whether this is a scheduler with a KubeSchedulerConfiguration, which takes the place of several flags.
func (c *CommandLine) HasSchedulerFile() bool {
	return c.Component == catalog.Scheduler && !c.Value("config").IsZero()
}
