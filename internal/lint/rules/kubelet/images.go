package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/images/pullmanager/image_pull_policies.go

func (c *check) imagePolicy() {
	const gate, listed = "KubeletEnsureSecretPulledImages", "NeverVerifyAllowlistedImages"
	const policyPath = "imagePullCredentialsVerificationPolicy"
	if policy := c.gatedByDefault(policyPath, gate); policy.IsSet() {
		expect.OneOf(c.Pass, badValue, policy, "NeverVerify", "NeverVerifyPreloadedImages", listed, "AlwaysVerify")
	}
	list := c.given("preloadedImagesVerificationAllowlist")
	if list.IsZero() || !c.needs(gate, list, "a list of preloaded images") {
		return
	}
	if policy := c.value(policyPath); !policy.Broken && policy.Str() != listed {
		c.relying(c.Report(conflict, list, "the list of preloaded images counts only under the policy %s", listed).Remedy("set %s to that, or remove the list", policyPath), policyPath)
	}
	for _, image := range list.Items() {
		switch {
		case !isImagePattern(image.Str()):
			c.Report(badValue, image, "%s is neither an image's name nor a prefix that ends in '/*'", words.Show(image)).
				Remedy("write registry.example/app or registry.example/*, with no tag or digest")
		case !catalog.ShortPreloadedImageNames.In(c.Release) && !strings.HasSuffix(image.Str(), "/*") && !isFullName(image.Str()):
			c.Report(badValue, image, "before %s an image must be named in full", catalog.ShortPreloadedImageNames.Since).
				Remedy("begin with its registry, as in docker.io/library/nginx")
		}
	}
}

func isImagePattern(pattern string) bool {
	if prefix, ok := strings.CutSuffix(pattern, "/*"); ok {
		return prefix != "" && !strings.Contains(prefix, "*") && strings.TrimSpace(pattern) == pattern
	}
	// Without a slash there is no registry, and a colon begins a tag.
	return expect.IsRepository(pattern) && (strings.Contains(pattern, "/") || expect.IsRepository("registry/"+pattern))
}

// isFullName reports whether Docker's defaults would leave an image's name as it is.
func isFullName(image string) bool {
	registry, rest, hasSlash := strings.Cut(image, "/")
	isRegistry := strings.ContainsAny(registry, ".:") || registry == "localhost" || registry != strings.ToLower(registry)
	return hasSlash && isRegistry && registry != "index.docker.io" && (registry != "docker.io" || strings.Contains(rest, "/"))
}
