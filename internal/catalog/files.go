package catalog

// The lists that the scheduler's file and kubeadm's patches are judged by, with what their details hold.
const (
	DefaultSchedulerPlugins  List = "scheduler-default-plugin"
	SchedulerExtensionPoints List = "scheduler-extension-points" // for each plugin, the points that it serves
	PatchTargets             List = "patch-target"               // the object under a default configuration, as JSON
)
