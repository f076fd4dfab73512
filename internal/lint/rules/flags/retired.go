package flags

import "github.com/kubeadm-lint/kubeadm-lint/internal/catalog"

// retirement explains a flag that was gone before the catalog's first release. It changes a message, never a verdict.
type retirement struct{ when, remedy string }

const longAgo = "before 1.30"

func retired(component catalog.Component, name string) (retirement, bool) {
	var old retirement
	switch component {
	case catalog.Etcd:
		return old, false
	case catalog.Kubelet:
		old = retiredFromKubelet(name)
	default:
		old = retiredFromControlPlane(component, name)
	}
	switch name {
	case "add-dir-header", "alsologtostderr", "log-backtrace-at", "log-dir", "log-file", "log-file-max-size",
		"logtostderr", "one-output", "skip-headers", "skip-log-headers", "stderrthreshold":
		old = retirement{"in 1.26", "remove it: components log only to standard error"}
	}
	return old, old.when != ""
}

func retiredFromKubelet(name string) retirement {
	switch name {
	case "container-runtime":
		return retirement{"in 1.27", "remove it: nodeRegistration.criSocket chooses the runtime"}
	case "network-plugin", "network-plugin-mtu", "cni-bin-dir", "cni-cache-dir", "cni-conf-dir", "docker-endpoint", "image-pull-progress-deadline":
		return retirement{"in 1.24", "remove it, and set this in the container runtime"}
	case "dynamic-config-dir":
		return retirement{"in 1.24", "remove it"}
	case "allow-privileged":
		return retirement{"in 1.15", "remove it: admission decides what pods may do"}
	case "azure-container-registry-config":
		return retirement{"in 1.30", "use 'image-credential-provider-config'"}
	}
	return retirement{}
}

func retiredFromControlPlane(component catalog.Component, name string) retirement {
	switch name {
	case "address", "insecure-bind-address":
		return retirement{"in 1.24", "use 'bind-address'"}
	case "port", "insecure-port":
		return retirement{"in 1.24", "remove it: there is no insecure port to turn off"}
	}
	switch string(component) + " " + name {
	case "kube-apiserver basic-auth-file":
		return retirement{"in 1.19", "use 'token-auth-file', certificates or OIDC"}
	case "kube-apiserver experimental-encryption-provider-config":
		return retirement{longAgo, "use 'encryption-provider-config'"}
	case "kube-apiserver service-account-api-audiences":
		return retirement{longAgo, "use 'api-audiences'"}
	case "kube-apiserver kubelet-https", "kube-apiserver enable-swagger-ui", "kube-apiserver target-ram-mb",
		"kube-controller-manager enable-taint-manager", "kube-controller-manager horizontal-pod-autoscaler-use-rest-clients":
		return retirement{longAgo, "remove it"}
	case "kube-controller-manager experimental-cluster-signing-duration":
		return retirement{"in 1.25", "use 'cluster-signing-duration'"}
	case "kube-controller-manager pod-eviction-timeout":
		return retirement{"in 1.27", "use the API server's 'default-not-ready-toleration-seconds' and 'default-unreachable-toleration-seconds'"}
	case "kube-scheduler policy-config-file", "kube-scheduler policy-configmap", "kube-scheduler algorithm-provider", "kube-scheduler scheduler-name":
		return retirement{longAgo, "write a KubeSchedulerConfiguration, and name it with 'config'"}
	case "kube-scheduler lock-object-name", "kube-scheduler lock-object-namespace":
		return retirement{longAgo, "use 'leader-elect-resource-name' and 'leader-elect-resource-namespace'"}
	}
	return retirement{}
}
