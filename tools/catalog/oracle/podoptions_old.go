//go:build !since38

package main

import "k8s.io/kubernetes/pkg/api/pod"

var podOptions = pod.GetValidationOptionsFromPodTemplate
