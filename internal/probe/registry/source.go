// Package registry finds out whether a container runtime could pull an image, by going the runtime's way without pulling.
package registry

import (
	"net/http"
	"strings"
)

// Image is a name in its parts.
type Image struct {
	// Host is docker.io for a name that has none.
	Host, Repository string
	// Version is a tag or a digest.
	Version string
}

// Parse completes a name as Docker does.
func Parse(name string) Image {
	name, digest, pinned := strings.Cut(name, "@")
	image := Image{Host: "docker.io", Repository: name, Version: "latest"}
	if first, rest, ok := strings.Cut(name, "/"); ok && (strings.ContainsAny(first, ".:") || first == "localhost" || first != strings.ToLower(first)) {
		image.Host, image.Repository = first, rest
	}
	if repository, tag, ok := strings.Cut(image.Repository, ":"); ok {
		image.Repository, image.Version = repository, tag
	}
	if pinned {
		image.Version = digest
	}
	if image.Host == "index.docker.io" {
		image.Host = "docker.io"
	}
	if image.Host == "docker.io" && !strings.Contains(image.Repository, "/") {
		image.Repository = "library/" + image.Repository
	}
	return image
}

func isDigest(version string) bool { return strings.Contains(version, ":") }

// server returns the host that serves a registry's name.
func server(host string) string {
	if host == "docker.io" {
		return "registry-1.docker.io"
	}
	return host
}

// Source is one place at which a runtime looks for an image.
type Source struct {
	// Path leads to the repository, as in /v2/coredns/coredns.
	Scheme, Host, Path string
	// Namespace is the registry that a mirror is asked on behalf of, or "".
	Namespace string
	// NoTags tells that the source is not trusted to resolve a tag, and NoContent that nothing is fetched from it.
	NoTags, NoContent bool

	// Authorities are files of further CAs, and Clients the files of certificates with their keys.
	Authorities []string
	Clients     [][2]string
	SkipVerify  bool
	// OrPlain tells to go on without TLS if the server does not speak it.
	OrPlain bool

	Header http.Header
	Login  Login
}

// Login is a user with a password or, without a user, a token that is exchanged for access.
type Login struct{ User, Secret string }

// Settings is a runtime's configuration of registries.
type Settings interface {
	// Sources lists them in the order in which the runtime tries them.
	Sources(Image) (Route, error)
}

// Route is the sources of one image.
type Route struct {
	Sources []Source
	// Blocked says why the runtime refuses the image before it asks anyone, or is "".
	Blocked string
	// Remark tells of configuration that the runtime passes over, or is "".
	Remark string
	// OtherLogins tells that the runtime may have credentials that are not known here.
	OtherLogins bool
}
