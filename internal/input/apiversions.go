package input

import "github.com/kubeadm-lint/kubeadm-lint/internal/catalog"

// APIStatus is what a kubeadm release makes of one of its API versions.
type APIStatus int

// The states that an API version passes through.
const (
	APIUnknown APIStatus = iota
	APIExperimental
	APICurrent
	APIDeprecated
	APIRemoved
)

// kubeadm's API versions.
const (
	V1beta3 = KubeadmGroup + "/v1beta3"
	V1beta4 = KubeadmGroup + "/v1beta4"
	V1      = KubeadmGroup + "/v1"
)

// KubeadmAPIStatus says how kubeadm treats a kind in an API version.
// Upstream keeps this in local variables, out of the generator's reach; the differential test holds it to the real thing.
func KubeadmAPIStatus(apiVersion, kind string, kubeadm catalog.Release) APIStatus {
	switch apiVersion {
	case KubeadmGroup + "/v1alpha1", KubeadmGroup + "/v1alpha2", KubeadmGroup + "/v1alpha3", KubeadmGroup + "/v1beta1", KubeadmGroup + "/v1beta2":
		return APIRemoved
	case V1beta3:
		switch {
		case catalog.V1beta3IsRemoved.In(kubeadm):
			return APIRemoved
		case catalog.V1beta4IsReleased.In(kubeadm):
			return APIDeprecated
		}
		return APICurrent
	case V1beta4:
		// 1.30 upgrades with v1beta4, the only version of that kind, while it refuses it for the others.
		if !catalog.V1beta4IsReleased.In(kubeadm) && kind != UpgradeKind {
			return APIExperimental
		}
		return APICurrent
	case V1:
		return APIExperimental
	}
	return APIUnknown
}
