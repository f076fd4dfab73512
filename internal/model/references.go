package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// KubeconfigKind is the kind of a kubeconfig, which is not linted but names files.
const KubeconfigKind = "Config"

// Reference is a file that a component opens, by its path in the container.
type Reference struct {
	// At is where the path is given, and By its name in a message.
	At       *yamldoc.Node
	By, Path string
	// Kind is what the file has to be, and As what the linter has to be told of it. Both are "" for a file that is not a configuration.
	Kind, As string
	// Type is that of a NamedFile, where it is not a plain file. Doubtful tells that the component starts without it.
	Type     string
	Doubtful bool
}

// IsConfiguration reports whether the file is YAML that may name further files.
func (r Reference) IsConfiguration() bool { return r.Kind != "" || r.As != "" }

// Configurations returns the configuration files that the flags name.
func (c *CommandLine) Configurations() []Reference {
	var all []Reference
	for _, file := range c.InputFiles() {
		r := Reference{At: file.Arg.ValueNode, By: "--" + file.Arg.Name + " of " + string(c.Component), Path: file.Path}
		switch file.Arg.Flag() {
		case "config":
			r.Kind = input.SchedulerKind
		case "admission-control-config-file":
			r.Kind = input.AdmissionKind
		case "audit-policy-file":
			r.Kind = input.AuditPolicyKind
		case "authentication-config":
			r.Kind = input.AuthenticationKind
		case "authorization-config":
			r.Kind = input.AuthorizationKind
		case "egress-selector-config-file":
			r.Kind = input.EgressKind
		case "encryption-provider-config":
			r.Kind = input.EncryptionKind
		case "tracing-config-file":
			r.As = input.AsTracing
		case "audit-webhook-config-file", "authentication-token-webhook-config-file", "authorization-webhook-config-file":
			r.Kind = KubeconfigKind
		}
		if r.IsConfiguration() && c.Component != catalog.Etcd {
			all = append(all, r)
		}
	}
	return all
}

// Admits reports whether the API server runs an admission plugin: one that is on by default, or one that takes a configuration.
func (c *CommandLine) Admits(plugin string) bool {
	lists := func(flag string) bool {
		return slices.ContainsFunc(c.Args.All(flag), func(arg Arg) bool {
			names, _ := SplitList(arg.Value)
			return slices.Contains(names, plugin)
		})
	}
	offByDefault := slices.Contains([]string{"AlwaysPullImages", "EventRateLimit", "ImagePolicyWebhook", "PodNodeSelector", "PodTolerationRestriction"}, plugin)
	return lists("enable-admission-plugins") || !offByDefault && !lists("disable-admission-plugins")
}

// references collects what one file names.
type references struct {
	of  Reference
	all []Reference
}

func (r *references) add(at *yamldoc.Node, with Reference) {
	if with.Path = cmp.Or(with.Path, at.Str()); with.Path != "" {
		with.At, with.By = at, cmp.Or(with.By, at.Name)+" in "+path.Base(r.of.Path)
		r.all = append(r.all, with)
	}
}

// beside adds a path that counts from the file's own directory.
func (r *references) beside(at *yamldoc.Node, with Reference) {
	if at.Str() != "" && !path.IsAbs(at.Str()) {
		with.Path = path.Join(path.Dir(r.of.Path), at.Str())
	}
	r.add(at, with)
}

func (r *references) files(parent *yamldoc.Node, keys ...string) {
	for _, key := range keys {
		r.add(parent.Get(key), Reference{})
	}
}

// References returns the files that a configuration file of the component names in turn.
func (c *CommandLine) References(file Reference, root *yamldoc.Node) []Reference {
	r := &references{of: file}
	switch file.Kind {
	case input.SchedulerKind:
		r.add(root.At("clientConnection.kubeconfig"), Reference{})
	case input.AuthorizationKind:
		for _, authorizer := range root.Get("authorizers").Items() {
			r.add(authorizer.At("webhook.connectionInfo.kubeConfigFile"), Reference{Kind: KubeconfigKind})
		}
	case input.EncryptionKind:
		r.kmsSockets(root)
	case input.EgressKind:
		for _, selection := range root.Get("egressSelections").Items() {
			r.add(selection.At("connection.transport.uds.udsName"), Reference{Type: "Socket", Doubtful: true})
			r.files(selection.At("connection.transport.tcp.tlsConfig"), "caBundle", "clientCert", "clientKey")
		}
	case KubeconfigKind:
		// Of several, only those of the current context are opened.
		if clusters := root.Get("clusters").Items(); len(clusters) == 1 {
			r.beside(clusters[0].At("cluster.certificate-authority"), Reference{})
		}
		if users := root.Get("users").Items(); len(users) == 1 && len(root.Get("contexts").Items()) > 0 {
			r.beside(users[0].At("user.client-certificate"), Reference{})
			r.beside(users[0].At("user.client-key"), Reference{})
		}
	case input.AdmissionKind:
		for _, plugin := range root.Get("plugins").Items() {
			switch name, inline := plugin.Get("name").Str(), plugin.Get("configuration"); {
			case !c.Admits(name):
			case inline.IsSet():
				r.webhookKubeconfigs(inline)
			default:
				r.beside(plugin.Get("path"), Reference{By: "the plugin " + name, Kind: input.PluginKind, As: input.AsForPlugin(name)})
			}
		}
	case input.PluginKind:
		r.webhookKubeconfigs(root)
	}
	return r.all
}

func (r *references) webhookKubeconfigs(settings *yamldoc.Node) {
	r.add(settings.Get("kubeConfigFile"), Reference{})
	r.add(settings.At("imagePolicy.kubeConfigFile"), Reference{Kind: KubeconfigKind})
}

func (r *references) kmsSockets(root *yamldoc.Node) {
	for _, resource := range root.Get("resources").Items() {
		for _, provider := range resource.Get("providers").Items() {
			endpoint := provider.At("kms.endpoint")
			// An abstract socket belongs to the network, which the pod shares with the node.
			if socket, ok := strings.CutPrefix(endpoint.Str(), "unix://"); ok && path.IsAbs(socket) && !strings.HasPrefix(socket, "/@") {
				r.add(endpoint, Reference{Path: socket, Type: AwaitedSocket})
			}
		}
	}
}

// AwaitedSocket is the Type of a socket without which the API server is not ready.
const AwaitedSocket = "AwaitedSocket"

// NamedFile is a path on the node that a configuration names.
type NamedFile struct {
	Path string
	// By says what names it, and As what the linter is to take it for.
	By, As string
	// Type is a volume's pathType, NotDirectory, AwaitedSocket, or "" where anything will do.
	Type string
	// Doubtful tells that it may be made in time, or may not be used.
	Doubtful bool
	// Err is why a file that had to be linted could not be read.
	Err error
	// Fault says why the component refuses a file that is not linted, after "which", or is "".
	Fault string
}
