package runtime

import (
	"context"
	"errors"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

// loadRemedy also serves those whose images are in Docker's store, or in ctr's default namespace.
const loadRemedy = "give the runtime access to the registry or a mirror, or load the image with 'ctr -n k8s.io images import'; " +
	"the kubelet does not see an image in Docker's store or in another containerd namespace"

// present tells whether the runtime has an image.
var present = &check.Keyed[bool]{
	Name: "image", Needs: []check.Need{facts.Runtime},
	Derive: func(ctx context.Context, h *check.Host, image string) (bool, error) {
		return probe.HasImage(ctx, facts.Runtime.Value(h).Socket, image)
	},
}

// obstacle is what keeps the runtime from pulling an image, or nil. It is the only fact that contacts a registry.
var obstacle = &check.Keyed[*registry.Failure]{
	Name: "registry", Needs: []check.Need{setup, present}, Timeout: 2 * time.Minute,
	Derive: func(ctx context.Context, h *check.Host, image string) (*registry.Failure, error) {
		found, err := setup.Get(h)
		if err != nil {
			return nil, err
		} else if found.Registries() == nil {
			return nil, errors.New("the runtime's process cannot be seen, so its mirrors and its proxy are not known")
		}
		return registry.Puller{Settings: found.Registries(), Environment: found.Environment, Timeout: h.Timeout}.Ask(ctx, image, present.Value(h, image)), nil
	},
}

// absent returns those of some images that the runtime is known to lack. It needs present.
func absent(h *check.Host, images ...string) (lacking []string) {
	present.Start(h, images...)
	for _, image := range images {
		if has, err := present.Get(h, image); err == nil && !has {
			lacking = append(lacking, image)
		}
	}
	return lacking
}

// obstacleTo returns why an image cannot be pulled, or nil. It needs obstacle.
func obstacleTo(h *check.Host, image string) *registry.Failure {
	failure, err := obstacle.Get(h, image)
	if err != nil {
		return &registry.Failure{Evidence: registry.Unclear, Reason: err.Error()}
	}
	return failure
}

// outcome words a failure by its evidence.
func outcome(failure *registry.Failure) string {
	if failure.Evidence == registry.Unclear {
		return "it is not clear whether the runtime can pull it: " + failure.Reason
	}
	return "the runtime cannot pull it: " + failure.Reason
}
