//go:build !since36

package main

import "k8s.io/apimachinery/pkg/runtime"

func installPolicyConfigs(*runtime.Scheme) {}
