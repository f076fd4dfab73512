package preflight

import (
	"cmp"
	"strings"
)

func (j *judge) runtime() {
	const name = "CRI"
	switch runtime := j.Runtime.Value; {
	case j.leftToInstaller(name):
	case j.Runtime.Err != nil:
		j.fail(name, "the container runtime cannot be used: %v", j.Runtime.Err)
	case runtime.NotReady != "":
		j.fail(name, "%s at %s is not ready: %s", runtime.Name, runtime.Socket, runtime.NotReady)
	default:
		j.pass(name, "%s %s is ready at %s", runtime.Name, runtime.Version, runtime.Socket)
	}
}

func (j *judge) runtimeVersion() {
	const name = "ContainerRuntimeVersion"
	switch runtime := j.Runtime.Value; {
	case j.Kubeadm.Release < 35 || j.leftToInstaller(name):
	case j.Runtime.Err != nil:
		j.add(Result(name, Fail, "the container runtime cannot be asked for its RuntimeConfig").WithRemedy("mend what the check CRI reports"))
	case runtime.HasRuntimeConfig:
		j.pass(name, "%s %s has the call RuntimeConfig", runtime.Name, runtime.Version)
	default:
		j.warn(name, "%s %s lacks the call RuntimeConfig, which a coming kubelet will need", runtime.Name, runtime.Version)
	}
}

func (j *judge) cgroupDriver() {
	const name = "CgroupDriver"
	runtime := j.Runtime.Value
	driver, known := j.kubelet.value("cgroupDriver", "cgroup-driver")
	switch {
	case j.leftToInstaller(name):
	case j.Runtime.Err != nil:
		j.skip(name, "the container runtime does not answer, which the check CRI reports")
	case runtime.TellsDriver && j.kubelet.gate("KubeletCgroupDriverFromCRI"):
		j.pass(name, "the kubelet takes the %s driver from %s", runtime.CgroupDriver, runtime.Name)
	case runtime.CgroupDriver == "":
		j.skip(name, "%s %s does not tell its cgroup driver", runtime.Name, runtime.Version)
	case runtime.CgroupDriver != driver:
		j.byKubeletSettings(name, known, "the kubelet's cgroup driver is %s and that of %s is %s, and pods need them to agree", driver, runtime.Name, runtime.CgroupDriver)
	default:
		j.pass(name, "the kubelet and %s both use the %s cgroup driver", runtime.Name, driver)
	}
}

// ImageOrder says which images to pull.
type ImageOrder struct {
	// Cluster is the part of the ClusterConfiguration from which kubeadm lists the images.
	Cluster map[string]any
	// Always tells to pull an image that is there already.
	Always bool
}

func (p *Plan) pullsImages() bool { return p.ControlPlane && p.RunsKubelet() }

func (p *Plan) pullPolicy() string {
	document, prefix := p.section()
	return document.Get(prefix + "imagePullPolicy").Str()
}

func (p *Plan) imageOrder() *ImageOrder {
	if !p.pullsImages() || !p.PullImages || p.isBare() || p.pullPolicy() == "Never" {
		return nil
	}
	apiVersion := "kubeadm.k8s.io/v1beta4"
	if p.Kubeadm.Release <= 30 {
		apiVersion = "kubeadm.k8s.io/v1beta3"
	}
	cluster := map[string]any{"apiVersion": apiVersion, "kind": "ClusterConfiguration", "kubernetesVersion": p.Kubernetes.Text}
	if p.cluster.Cluster != nil {
		cluster["apiVersion"] = p.cluster.Cluster.APIVersion
	} else if !p.hasLocalEtcd() {
		cluster["etcd"] = map[string]any{"external": map[string]any{"endpoints": []string{"http://localhost:2379"}}}
	}
	for _, field := range []string{"imageRepository", "dns", "proxy", "etcd"} {
		if n := p.cluster.Cluster.Get(field); n.IsSet() {
			cluster[field] = n.Value()
		}
	}
	return &ImageOrder{cluster, p.pullPolicy() == "Always"}
}

func (j *judge) imagePull() {
	const name = "ImagePull"
	switch {
	case !j.pullsImages() || j.leftToInstaller(name):
	case !j.PullImages:
		j.skip(name, "images are pulled only with pull_images, and never in check mode")
	case j.pullPolicy() == "Never":
		j.skip(name, "imagePullPolicy is Never")
	case !j.unknown(name, Fail, cmp.Or(j.Runtime.Err, j.Images.Err)):
		var present []string
		for _, image := range j.Images.Value {
			if image.Err != nil {
				j.fail(name, "%s cannot be pulled: %v", image.Name, image.Err)
			}
			present = append(present, image.Name)
		}
		j.pass(name, "the node has %s", strings.Join(present, ", "))
	}
}
