package runtime

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

var imagePull = &check.Check{
	Name: "ImagePull", Severity: finding.ErrorOrWarning,
	Summary: "The container runtime has the images that kubeadm pulls, or the registry would give them to it. Unlike kubeadm, the check pulls nothing unless you set the option pull_images.",
	Remedy:  "check imageRepository, and list any add-on that you do not install in skipPhases; otherwise " + loadRemedy,
	When:    check.When{Text: "init, control-plane join and upgrade", Holds: func(p *preflight.Plan) bool { return p.ControlPlane && p.RunsKubelet() }},
	Needs:   []check.Need{facts.Runtime, listed, etcdTag, facts.KubeadmVersion, present, obstacle, pull},
	Judge:   judgeImagePull,
}

// pull tells whether an image had to be pulled.
var pull = &check.Keyed[bool]{
	Name: "pull", Needs: []check.Need{facts.Runtime}, Timeout: 10 * time.Minute,
	Derive: func(ctx context.Context, h *check.Host, image string) (bool, error) {
		pulled, err := probe.PullImage(ctx, facts.Runtime.Value(h).Socket, image, pullPolicy(h) == "Always")
		if pulled {
			h.NoteChange()
		}
		return pulled, err
	},
}

func pullPolicy(h *check.Host) string {
	document, prefix := h.Section()
	return document.Get(prefix + "imagePullPolicy").Str()
}

// kubeadmPulls reports whether kubeadm fetches the images itself, and does not leave them to the kubelet.
func kubeadmPulls(h *check.Host) bool {
	return h.ControlPlane && pullPolicy(h) != "Never" && !slices.Contains(h.SkipPhases(), "preflight")
}

// skipsImages skips a check, and reports so, where there is no telling which images the node needs or has. It needs facts.Runtime.
func skipsImages(h *check.Host) bool {
	switch {
	case h.Stage == preflight.Bare:
		h.Skip("the installer has yet to provide this")
	case facts.Runtime.Err(h) != nil:
		h.Skip(runtimeIsSilent)
	case h.PullImages:
		return false
	case h.OnlyForNewNodes():
	case h.View.Cluster == nil || h.View.Cluster.Root.Broken || h.View.Cluster.Get("imageRepository").Broken:
		h.Skip("the cluster's configuration is not known here, and so neither are its images")
	default:
		return false
	}
	return true
}

func judgeImagePull(h *check.Host) {
	if !kubeadmPulls(h) {
		h.Skip("kubeadm is told to pull nothing, so the check PodImages covers the images")
		return
	} else if skipsImages(h) {
		return
	}
	list := kubeadmImages(h, func(string) bool { return true })
	if h.PullImages {
		reallyPull(h, list.names)
		return
	}
	wanted := list.names
	if pullPolicy(h) != "Always" {
		wanted = absent(h, wanted...)
	}
	reportObstacles(h, wanted, func(image string, failure *registry.Failure) bool {
		return list.isSure(image) && failure.Evidence != registry.Unclear
	})
	if len(wanted) == 0 {
		h.Pass("the node has %s", strings.Join(list.names, ", "))
	} else {
		h.Pass("the runtime can pull %s", strings.Join(wanted, ", "))
	}
}

func reallyPull(h *check.Host, images []string) {
	for _, image := range images {
		if err := pull.Err(h, image); err != nil {
			h.Fail("%s cannot be pulled: %v", image, err)
		}
	}
	h.Pass("the node has %s", strings.Join(images, ", "))
}

// reportObstacles names the images that share a cause together. It needs obstacle.
func reportObstacles(h *check.Host, images []string, isSure func(string, *registry.Failure) bool) (results []*check.Result) {
	type cause struct {
		outcome string
		sure    bool
	}
	var causes []cause
	held := map[cause][]string{}
	obstacle.Start(h, images...)
	for _, image := range images {
		if failure := obstacleTo(h, image); failure != nil {
			// Before it upgrades, kubespray may bring the images by a way of its own.
			c := cause{outcome(failure), isSure(image, failure) && (h.IsNew() || !h.ByKubespray())}
			if held[c] = append(held[c], image); len(held[c]) == 1 {
				causes = append(causes, c)
			}
		}
	}
	for _, c := range causes {
		text := c.outcome
		if len(held[c]) > 1 {
			text = strings.Replace(text, "pull it", "pull them", 1)
		}
		results = append(results, h.FailIf(c.sure, "the node needs %s, and %s", strings.Join(held[c], ", "), text))
	}
	return results
}
