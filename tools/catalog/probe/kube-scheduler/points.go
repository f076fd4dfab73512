package main

import (
	"context"
	"reflect"
	"slices"
	"strings"

	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/offline"
)

func defaultPlugins() {
	cfg, err := latest.Default()
	emit.Check(err)
	for _, plugin := range cfg.Profiles[0].Plugins.MultiPoint.Enabled {
		emit.Name("scheduler-default-plugin", plugin.Name, "")
	}
}

// extensionPoints enables every plugin everywhere, and prints where each ends up. It changes the gates, so it comes last.
func extensionPoints() {
	emit.Check(utilfeature.DefaultMutableFeatureGate.Set("AllAlpha=true,AllBeta=true"))
	cfg, err := latest.Default()
	emit.Check(err)
	var all config.PluginSet
	for name := range plugins.NewInTreeRegistry() {
		all.Enabled = append(all.Enabled, config.Plugin{Name: name})
	}
	cfg.Profiles[0].Plugins = &config.Plugins{MultiPoint: all}
	scheduler, err := offline.Scheduler(context.Background(), cfg)
	emit.Check(err)

	points := map[string][]string{}
	listed := reflect.ValueOf(*scheduler.Profiles[cfg.Profiles[0].SchedulerName].ListPlugins())
	for i := range listed.NumField() {
		field := listed.Type().Field(i).Name
		for _, plugin := range listed.Field(i).Interface().(config.PluginSet).Enabled {
			points[plugin.Name] = append(points[plugin.Name], strings.ToLower(field[:1])+field[1:])
		}
	}
	for name, of := range points {
		slices.Sort(of)
		emit.Name("scheduler-extension-points", name, strings.Join(of, ","))
	}
}
