package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/util/feature"
	logs "k8s.io/component-base/logs/api/v1"
	"k8s.io/kubelet/config/v1beta1"
	"k8s.io/kubernetes/cmd/kubeadm/app/util/patches"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/apps"
	_ "k8s.io/kubernetes/pkg/apis/apps/install"
	appsvalidation "k8s.io/kubernetes/pkg/apis/apps/validation"
	"k8s.io/kubernetes/pkg/apis/core"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/kubernetes/pkg/capabilities"
	kubelet "k8s.io/kubernetes/pkg/kubelet/apis/config"
	kubeletv1beta1 "k8s.io/kubernetes/pkg/kubelet/apis/config/v1beta1"
	kubeletvalidation "k8s.io/kubernetes/pkg/kubelet/apis/config/validation"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/targets"
)

var patchTargets = sync.OnceValue(func() []patches.PatchTarget {
	emit.Check(kubelet.AddToScheme(legacyscheme.Scheme))
	emit.Check(kubeletv1beta1.AddToScheme(legacyscheme.Scheme))
	emit.Check(logs.AddFeatureGates(feature.DefaultMutableFeatureGate))
	capabilities.Initialize(capabilities.Capabilities{AllowPrivileged: true})
	pods, others := targets.All()
	all := []patches.PatchTarget{
		{Name: "kubeletconfiguration", StrategicMergePatchObject: v1beta1.KubeletConfiguration{}},
		{Name: "corednsdeployment", StrategicMergePatchObject: appsv1.Deployment{}},
		{Name: "kubeproxydaemonset", StrategicMergePatchObject: appsv1.DaemonSet{}},
	}
	for i := range all {
		all[i].Data = others[all[i].Name]
	}
	for name, pod := range pods {
		text, err := yaml.Marshal(pod)
		emit.Check(err)
		all = append(all, patches.PatchTarget{Name: name, StrategicMergePatchObject: corev1.Pod{}, Data: text})
	}
	return all
})

// readPatch applies the directory of a patch, and then judges its target as the kubelet or the API server would.
// It takes an unknown field, which they drop, for a refusal.
func readPatch(_ context.Context, path string) error {
	manager, err := patches.GetPatchManagerForPath(filepath.Dir(path), patches.KnownTargets(), io.Discard)
	if err != nil {
		return err
	}
	for _, target := range patchTargets() {
		if !strings.HasPrefix(filepath.Base(path), target.Name) {
			continue
		}
		if err := manager.ApplyPatchesToTarget(&target); err != nil {
			return err
		}
		object, err := runtime.Decode(strictDecoder(), target.Data)
		if err != nil {
			return err
		}
		if err := validate(object); err != nil {
			return fmt.Errorf("the result is invalid: %w", err)
		}
	}
	return nil
}

var strictDecoder = sync.OnceValue(func() runtime.Decoder {
	return serializer.NewCodecFactory(legacyscheme.Scheme, serializer.EnableStrict).UniversalDecoder()
})

func validate(object runtime.Object) error {
	var faults field.ErrorList
	switch o := object.(type) {
	case *core.Pod:
		// The kubelet fills these in.
		if o.Spec.NodeName = "node"; o.Namespace == "" {
			o.Namespace = "default"
		}
		faults = corevalidation.ValidatePodCreate(o, podOptions(&core.PodTemplateSpec{ObjectMeta: o.ObjectMeta, Spec: o.Spec}, nil))
	case *apps.Deployment:
		faults = appsvalidation.ValidateDeployment(o, podOptions(&o.Spec.Template, nil))
	case *apps.DaemonSet:
		faults = appsvalidation.ValidateDaemonSet(o, podOptions(&o.Spec.Template, nil))
	case *kubelet.KubeletConfiguration:
		// This one is about the machine, and older releases lack it.
		if failOnCgroupV1 := reflect.ValueOf(o).Elem().FieldByName("FailCgroupV1"); failOnCgroupV1.IsValid() {
			failOnCgroupV1.SetBool(false)
		}
		return kubeletvalidation.ValidateKubeletConfiguration(o, feature.DefaultFeatureGate)
	}
	return faults.ToAggregate()
}
