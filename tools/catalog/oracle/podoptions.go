//go:build since38

package main

import "k8s.io/kubernetes/pkg/apis/core/validation"

var podOptions = validation.GetValidationOptionsFromPodTemplate
