package preflight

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
