package patches

import (
	"math"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/apis/core/validation/validation.go

func (c patching) container(container *yamldoc.Node, names expect.Seen) {
	name := container.Get("name")
	if expect.Value(c.Pass, patchedPod, name, "the container a name") && expect.Label(c.Pass, patchedPod, name) {
		names.Once(c.Pass, patchedPod, name, name.Str())
		c.image(container.Get("image"), name)
	}
	expect.OneOf(c.Pass, patchedPod, container.Get("imagePullPolicy"), "", "Always", "IfNotPresent", "Never")
	if c.isStatic() && name.Str() == c.Patch.Target {
		c.command(container)
	}
	c.environment(container)
	c.resources(container.Get("resources"))
	c.security(container.Get("securityContext"))
	for _, port := range container.Get("ports").Items() {
		expect.Value(c.Pass, patchedPod, port.Get("containerPort"), "the port's number")
		expect.Between(c.Pass, patchedPod, port.Get("containerPort"), 1, 65535)
		expect.OneOf(c.Pass, patchedPod, port.Get("protocol"), "", "TCP", "UDP", "SCTP")
	}
	for _, key := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		if probe := container.Get(key); probe.IsSet() && patched.IsOwn(probe) {
			c.probe(probe)
		}
	}
}

func (c patching) image(image, name *yamldoc.Node) {
	own := strings.NewReplacer("deployment", "", "daemonset", "", "kubeproxy", "kube-proxy").Replace(c.Patch.Target)
	switch {
	case strings.TrimSpace(image.Str()) != image.Str():
		c.Report(patchedPod, image, "the image has white space around it").Remedy("remove the white space")
	case !image.IsZero():
	case c.Patch.Type == input.MergePatch:
		expect.Missing(c.Pass, patchedPod, image, "").Remedy("a merge patch replaces the whole list of containers: use a strategic one")
	case c.Patch.Type == input.JSONPatch || image.IsSet() || name.Str() == own:
		expect.Missing(c.Pass, patchedPod, image, "the container an image")
	default:
		// Under any other name, it may be a container that an earlier patch has added.
		isSlip := strings.Contains(own, name.Str()) || words.Nearest(name.Str(), []string{own}) != "" || slices.Contains(input.PatchTargets(), name.Str())
		report := c.Report(patchedPod, name, "there is no container %s, so this adds one with no image", words.Show(name)).Unless(c.alone().If(!isSlip))
		if report.Remedy("use kubeadm's name for it, '%s', or give an image", own); c.Patch.Guessed {
			report.Remedy("name the container after its component, or give an image")
		}
	}
}

func (c patching) environment(container *yamldoc.Node) {
	for _, variable := range container.Get("env").Items() {
		if name := variable.Get("name"); expect.Value(c.Pass, patchedPod, name, "the variable a name") && strings.Contains(name.Str(), "=") {
			c.Report(patchedPod, name, "the name of a variable cannot hold '='").Remedy("put what follows it under value").HideWords()
		}
		expect.AtMostOne(c.Pass, patchedPod, variable, "value", "valueFrom")
		c.apiObject(variable.At("valueFrom.secretKeyRef"))
		c.apiObject(variable.At("valueFrom.configMapKeyRef"))
	}
	for _, source := range container.Get("envFrom").Items() {
		c.apiObject(source.Get("secretRef"))
		c.apiObject(source.Get("configMapRef"))
	}
}

func (c patching) resources(resources *yamldoc.Node) {
	requests, limits := resources.Get("requests"), resources.Get("limits")
	for _, amount := range slices.Concat(requests.Entries(), limits.Entries()) {
		quantity, ok := model.QuantityOf(amount)
		switch standard := []string{"cpu", "memory", "ephemeral-storage"}; {
		case !slices.Contains(standard, amount.Name) && !strings.HasPrefix(amount.Name, "hugepages-") && !strings.Contains(amount.Name, "/"):
			c.ReportKey(patchedPod, amount, "%s is not a resource", words.Quote(amount.Name)).Remedy("use %s", words.Or(standard)).Break()
		case ok && quantity.Sign() < 0:
			c.Report(patchedPod, amount, "%s is negative", words.Show(amount)).Remedy("use 0 or more").Break()
		}
	}
	if most, ok := model.QuantityOf(limits.Get("memory")); ok && most.Sign() > 0 && most.CmpInt64(1<<20) < 0 {
		c.Report(patchedPod, limits.Get("memory"), "no container starts with a memory limit of %s, which is less than 1Mi", words.Show(limits.Get("memory"))).
			Remedy("write the unit as Mi or Gi: a number alone counts bytes, and m thousandths of a byte").Break()
	}
	for _, name := range []string{"cpu", "memory", "ephemeral-storage"} {
		request, limit := requests.Get(name), limits.Get(name)
		asked, hasRequest := model.QuantityOf(request)
		most, hasLimit := model.QuantityOf(limit)
		both := patched.IsOwn(request) && patched.IsOwn(limit)
		if hasRequest && hasLimit && asked.Cmp(most) > 0 && (both || !c.Patch.Guessed) {
			c.Report(patchedPod, ownOf(limit, request), "the %s limit (%s) is below the request (%s)", name, limit.Text, request.Text).
				Remedy("set both in this patch, with the request no higher than the limit").Unless(c.alone().If(!both))
		}
	}
}

func (c patching) probe(probe *yamldoc.Node) {
	var handlers []*yamldoc.Node
	for _, key := range []string{"httpGet", "exec", "tcpSocket", "grpc"} {
		if handler := probe.Get(key); handler.IsSet() || handler.Broken {
			handlers = append(handlers, handler)
		}
	}
	switch {
	case len(handlers) == 0:
		c.Report(patchedPod, probe, "the probe has no httpGet, exec, tcpSocket or grpc").Remedy("give one, or write null to remove the probe").
			Unless(c.alone().If(c.Patch.Type != input.MergePatch && !probe.IsZero()))
	case len(handlers) > 1 && !handlers[0].Broken:
		c.ReportKey(patchedPod, ownOf(handlers[1], handlers[0]), "the probe now has both %s and %s", handlers[0].Name, handlers[1].Name).
			Remedy("remove kubeadm's in the same patch, with '%s: null'", handlers[0].Name)
	}
	expect.OneOf(c.Pass, patchedPod, probe.At("httpGet.scheme"), "", "HTTP", "HTTPS")
	for _, key := range []string{"httpGet", "tcpSocket"} {
		if port := probe.Get(key, "port"); probe.Get(key).IsSet() && expect.Value(c.Pass, patchedPod, port, "the port to probe") {
			expect.Between(c.Pass, patchedPod, port, 1, 65535)
		}
	}
	for _, key := range []string{"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold", "successThreshold"} {
		expect.AtLeast(c.Pass, patchedPod, probe.Get(key), 0)
	}
	if count, _ := probe.Get("successThreshold").Int(); count > 1 && probe.Name != "readinessProbe" {
		c.Report(patchedPod, probe.Get("successThreshold"), "only a readinessProbe can wait for several successes").Remedy("use 1")
	}
}

func (c patching) security(settings *yamldoc.Node) {
	for _, key := range []string{"runAsUser", "runAsGroup", "fsGroup"} {
		expect.Between(c.Pass, patchedPod, settings.Get(key), 0, math.MaxInt32)
	}
	if privileged, escalation := settings.Get("privileged"), settings.Get("allowPrivilegeEscalation"); privileged.IsTrue() && escalation.IsFalse() {
		c.Report(patchedPod, ownOf(privileged, escalation), "a privileged container cannot have allowPrivilegeEscalation off").Remedy("change one of the two")
	}
	for _, key := range []string{"seccompProfile", "appArmorProfile"} {
		kind, file := settings.Get(key, "type"), settings.Get(key, "localhostProfile")
		switch {
		case !settings.Get(key).IsSet() || !expect.Choice(c.Pass, patchedPod, kind, "RuntimeDefault", "Localhost", "Unconfined"):
		case kind.Str() == "Localhost":
			expect.Set(c.Pass, patchedPod, file, "the profile on the node")
		default:
			expect.Without(c.Pass, patchedPod, file, "unless the type is Localhost")
		}
	}
}
