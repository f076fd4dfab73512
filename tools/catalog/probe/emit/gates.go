package emit

import (
	"slices"
	"strconv"
	"strings"

	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
)

// Gates prints the gates that the linked component has registered.
func Gates(component string) {
	gates := utilfeature.DefaultMutableFeatureGate
	var needs map[featuregate.Feature][]featuregate.Feature
	// Dependencies exist from 1.35.
	if g, ok := any(gates).(interface {
		Dependencies() map[featuregate.Feature][]featuregate.Feature
	}); ok {
		needs = g.Dependencies()
	}
	for name, spec := range gates.GetAll() {
		Gate(component, string(name), spec, needs[name])
	}
}

// Gate prints one feature gate.
func Gate(component, name string, spec featuregate.FeatureSpec, needs []featuregate.Feature) {
	stage := strings.ToLower(string(spec.PreRelease))
	if spec.PreRelease == featuregate.GA {
		stage = "ga"
	}
	Row("gates", component, name, stage, strconv.FormatBool(spec.Default), strconv.FormatBool(spec.LockToDefault), JoinGates(needs))
}

// JoinGates lists gates in a stable order.
func JoinGates(gates []featuregate.Feature) string {
	var names []string
	for _, gate := range gates {
		names = append(names, string(gate))
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}
