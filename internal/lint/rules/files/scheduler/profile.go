package scheduler

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const multiPoint = "multiPoint"

// profile works out which plugins a profile runs.
type profile struct {
	node *yamldoc.Node
	*builtIn
	// everywhere lists the plugins of multiPoint: the default ones that are left, and those that the file enables.
	everywhere []string
	// The names that the file enables and disables at each extension point.
	enabled, disabled map[[2]string]bool
	used              map[string]bool
	// unsure tells that a broken node hides a part of the plugins.
	unsure bool
}

// builtIn is a release's own plugins, looked up once for all profiles.
type builtIn struct {
	release  catalog.Release
	defaults []string
	points   map[string][]string
}

func builtInOf(release catalog.Release) *builtIn {
	return &builtIn{release, catalog.DefaultSchedulerPlugins.Names(release), map[string][]string{}}
}

func readProfile(node *yamldoc.Node, known *builtIn) *profile {
	pr := &profile{node: node, builtIn: known, enabled: map[[2]string]bool{}, disabled: map[[2]string]bool{}, used: map[string]bool{}}
	plugins := node.Get("plugins")
	pr.unsure = plugins.HasBroken()
	for _, point := range plugins.Entries() {
		for _, name := range namesIn(point.Get("enabled")) {
			pr.enabled[[2]string{point.Name, name}], pr.used[name] = true, true
		}
		for _, name := range namesIn(point.Get("disabled")) {
			pr.disabled[[2]string{point.Name, name}] = true
		}
	}
	for _, name := range known.defaults {
		if !pr.isDisabled(multiPoint, name) {
			pr.everywhere, pr.used[name] = append(pr.everywhere, name), true
		}
	}
	pr.everywhere = append(pr.everywhere, namesIn(plugins.Get(multiPoint, "enabled"))...)
	slices.Sort(pr.everywhere)
	pr.everywhere = slices.Compact(pr.everywhere)
	return pr
}

func namesIn(list *yamldoc.Node) []string {
	var names []string
	for _, plugin := range list.Items() {
		names = append(names, plugin.Get("name").Str())
	}
	return names
}

func (pr *profile) isDisabled(point, name string) bool {
	return pr.disabled[[2]string{point, "*"}] || pr.disabled[[2]string{point, name}]
}

// pointsOf returns the extension points that a plugin serves, and nil for one that the release lacks.
func (b *builtIn) pointsOf(name string) []string {
	if b.points[name] == nil && catalog.SchedulerPlugins.Has(name, b.release) {
		b.points[name] = strings.Split(catalog.SchedulerExtensionPoints.Detail(name, b.release), ",")
	}
	return b.points[name]
}

// spreadsTo reports whether multiPoint decides if a plugin runs at a point.
func (pr *profile) spreadsTo(point, name string) bool {
	return !pr.isDisabled(point, name) && !pr.enabled[[2]string{point, name}]
}

// at lists the plugins that run at a point. more tells that an extra plugin of multiPoint may run there too.
func (pr *profile) at(point string) (names []string, more bool) {
	names = namesIn(pr.node.Get("plugins", point, "enabled"))
	for _, name := range pr.everywhere {
		switch points := pr.pointsOf(name); {
		case !pr.spreadsTo(point, name):
		case points == nil:
			more = true
		case slices.Contains(points, point):
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), more
}
