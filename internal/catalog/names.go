package catalog

import _ "embed" // for the table

//go:embed data/names.tsv
var nameTable table

// List is a set of names that changes with the release. A name may carry a detail.
type List string

// The lists, with what their details hold.
const (
	AdmissionPlugins         List = "admission-plugin" // "on" or "off" by default
	APIVersions              List = "api-version"
	AuthorizationModes       List = "authorization-mode"
	CipherSuites             List = "tls-cipher-suite"
	Constants                List = "constant"                  // the value of "tag", "etcd", "coredns" and "pause"
	ControllerAliases        List = "controller-alias"          // the controller
	Controllers              List = "controller"                // the gates that it needs
	ControllersOffByDefault  List = "controller-off-by-default" // those that "*" leaves out
	DefaultSchedulerPlugins  List = "scheduler-default-plugin"
	KubeadmDependencies      List = "kubeadm-dependency"         // the module's version
	PatchTargets             List = "patch-target"               // the object under a default configuration, as JSON
	SchedulerExtensionPoints List = "scheduler-extension-points" // for each plugin, the points that it serves
	SchedulerPlugins         List = "scheduler-plugin"
	TLSVersions              List = "tls-version"
)

// Phases returns the phases of "init", "join", "reset", "upgrade-apply" or "upgrade-node".
func Phases(command string) List { return List("phase:" + command) }

// Has reports whether a release has the name.
func (l List) Has(name string, r Release) bool { return l.Releases(name).Has(r) }

// Detail returns what a release says of the name.
func (l List) Detail(name string, r Release) string {
	found, _ := nameTable.find(r, string(l), name)
	return found.next()
}

// Names lists a release's names in order.
func (l List) Names(r Release) []string {
	return collect(nameTable, r, string(l), func(name string, _ row) string { return name })
}

// Releases returns the releases that have the name.
func (l List) Releases(name string) Releases { return nameTable.releases(string(l), name) }
