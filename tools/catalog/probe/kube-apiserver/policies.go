//go:build since36

package main

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/policy/config/apis/policyconfig/install"
)

func installPolicyConfigs(scheme *runtime.Scheme) { install.Install(scheme) }
