package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
)

// tries is how often kubeadm asks the runtime to pull.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/constants/constants.go
const tries = 5

// Puller stands in for a runtime.
type Puller struct {
	Settings Settings
	// Environment is the runtime's own, which names its proxy and its CAs.
	Environment map[string]string
	// Timeout bounds each step of a request.
	Timeout time.Duration
}

// Evidence is how much a failure to get an image says.
type Evidence int

// The kinds, from the weakest.
const (
	// Unclear is a failure that the runtime may not meet: a slow answer, or a refusal while a credential was held back.
	Unclear Evidence = iota + 1
	// Denied is a refusal of all that the runtime can show. The kubelet may have credentials of its own.
	Denied
	// Certain is any other.
	Certain
)

// Failure is why an image could not be got.
type Failure struct {
	Evidence Evidence
	Reason   string
	// passing tells that another try may end differently.
	passing bool
}

// Ask returns nil if the runtime can get an image. For one that it has, it only has to resolve the tag.
func (p Puller) Ask(ctx context.Context, name string, present bool) *Failure {
	image := Parse(name)
	route, err := p.Settings.Sources(image)
	if err != nil {
		return &Failure{Evidence: Unclear, Reason: err.Error()}
	} else if route.Blocked != "" {
		return &Failure{Evidence: Certain, Reason: route.Blocked}
	}
	var all sessions
	for _, source := range route.Sources {
		s := p.open(source)
		defer s.close()
		all = append(all, s)
	}
	failure := all.pull(ctx, image.Version, present)
	for try := 1; try < tries && failure != nil && failure.passing && ctx.Err() == nil; try++ {
		failure = all.pull(ctx, image.Version, present)
	}
	if failure != nil && route.OtherLogins && failure.Evidence == Denied {
		failure.Evidence = Unclear
	}
	if failure != nil && route.Remark != "" {
		failure.Reason += " (" + route.Remark + ")"
	}
	return failure
}

type sessions []*session

// manifest is an index of platforms, or the manifest of one.
type manifest struct {
	Manifests []descriptor
	Config    descriptor
}

type descriptor struct {
	Digest   string
	Platform *struct{ OS, Architecture string }
}

// pull goes as far as the first byte of the image's smallest blob: registries often send those from another host.
func (all sessions) pull(ctx context.Context, version string, present bool) *Failure {
	const deepest = 3
	var m manifest
	for range deepest {
		body, failure := all.fetch(ctx, "manifests", version)
		if m = (manifest{}); failure != nil || present {
			return failure
		} else if json.Unmarshal(body, &m) != nil {
			return &Failure{Evidence: Certain, Reason: "the answer is no image manifest, so it may come from a proxy or a login page"}
		} else if m.Manifests == nil {
			break
		}
		i := slices.IndexFunc(m.Manifests, func(d descriptor) bool {
			return d.Platform == nil || d.Platform.OS == "linux" && d.Platform.Architecture == runtime.GOARCH
		})
		if i < 0 {
			return &Failure{Evidence: Certain, Reason: "the registry has it, but not for linux/" + runtime.GOARCH}
		}
		version = m.Manifests[i].Digest
	}
	if m.Config.Digest == "" {
		return &Failure{Evidence: Unclear, Reason: "its manifest is of an unknown form"}
	}
	_, failure := all.fetch(ctx, "blobs", m.Config.Digest)
	return failure
}

// fetch asks one source after the other. If none has it, the weakest evidence stands.
func (all sessions) fetch(ctx context.Context, kind, version string) ([]byte, *Failure) {
	sum := Failure{Evidence: Certain}
	var reasons []string
	for _, s := range all {
		if s.NoContent || s.NoTags && !isDigest(version) {
			continue
		}
		body, failure := s.fetch(ctx, kind, version)
		if failure == nil {
			return body, nil
		}
		sum.Evidence, sum.passing = min(sum.Evidence, failure.Evidence), sum.passing || failure.passing
		reasons = append(reasons, fmt.Sprintf("%s %s", s.Host, failure.Reason))
	}
	if sum.Reason = strings.Join(reasons, ", and "); reasons == nil {
		sum.Reason = "no host in its hosts.toml has the capabilities pull and resolve"
	}
	return nil, &sum
}
