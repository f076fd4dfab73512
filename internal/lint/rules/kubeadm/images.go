package kubeadm

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/images/images.go

var imageTopic = rule.Topic{Title: "Images", Rules: []*rule.Rule{imageName}, Check: checkImages}

var imageName = &rule.Rule{
	ID:       "image-name",
	Severity: finding.Error,
	Summary:  "imageRepository or imageTag does not make a valid image name.",
	Detail:   "A repository is a registry with an optional port and lower-case path. It has no scheme and no slash at its end.",
	Bad:      rule.Cluster + "imageRepository: https://registry.example.com/k8s\n",
	Good:     rule.Cluster + "imageRepository: registry.example.com/k8s\n",
}

func checkImages(p *rule.Pass) {
	for _, owner := range []string{"", "dns.", "etcd.local."} {
		if n := p.Cluster.Get(owner + "imageRepository"); n.Str() != "" && !expect.IsRepository(n.Str()) {
			p.Report(imageName, n, "%s is not an image repository", words.Show(n)).
				Remedy("write it as registry.example.com:5000/path, with no scheme, no tag and no slash at the end")
		}
		if n := p.Cluster.Get(owner + "imageTag"); n.Str() != "" && !isTag(n.Str()) {
			p.Report(imageName, n, "%s is not an image tag", words.Show(n)).Remedy("use up to 128 letters, digits, '_', '.' and '-'")
		}
	}
	// kubeadm adds CoreDNS's own directory to the present name of the registry alone.
	if n := p.Cluster.Get("imageRepository"); n.Str() == "k8s.gcr.io" && p.Cluster.Get("dns.imageRepository").IsZero() && !p.LeavesOut("dns", "coredns") {
		p.Report(imageName, n, "kubeadm will not find CoreDNS under this former name of its registry").Remedy("remove the setting").Warn()
	}
}

// isTag also takes a digest after the tag, which people add to pin an image.
func isTag(text string) bool {
	tag, digest, pinned := strings.Cut(text, "@")
	algorithm, sum, _ := strings.Cut(digest, ":")
	return tag != "" && len(tag) <= 128 && strings.Trim(tag, expect.Alphanumerics+"_.-") == "" && tag[0] != '.' && tag[0] != '-' &&
		(!pinned || algorithm != "" && len(sum) >= 32 && isHex(sum, len(sum)/2))
}
