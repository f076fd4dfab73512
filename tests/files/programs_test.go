package files_test

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// The API server's flag for each reader.
var fileFlags = map[string]string{
	"admission": "--admission-control-config-file", "audit": "--audit-policy-file", "authentication": "--authentication-config",
	"authorization": "--authorization-config", "egress": "--egress-selector-config-file", "encryption": "--encryption-provider-config",
	"tracing": "--tracing-config-file",
}

func apiServerReaders() []string { return append(slices.Sorted(maps.Keys(fileFlags)), "plugin") }

// writeCredentials writes the certificates and kubeconfigs that the bases name.
func writeCredentials(t *testing.T, plane *harness.ControlPlane) {
	t.Helper()
	for _, phase := range []string{"certs", "kubeconfig", "control-plane"} {
		plane.MustKubeadm(t, kubeadmConfig(plane.Version), "init", "phase", phase, "all")
	}
}

// some draws the same few cases in every run, full or not: the whole sweep is the oracle's.
func some(cases []testCase, n int) []testCase {
	if harness.Full() {
		n *= 3
	}
	cases = slices.Clone(cases)
	rand.New(rand.NewPCG(6, 0)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return cases[:min(n, len(cases))]
}

// bySort draws from the cases that the linter passes and from each rule's alike, since wrong types would crowd out the rest.
func bySort(t *testing.T, cases []testCase, release catalog.Release, n int) []testCase {
	t.Helper()
	sorts := map[string][]testCase{}
	for _, c := range cases {
		id := ""
		if findings := c.lint(t, release); len(findings) > 0 {
			id = findings[0].Rule
		}
		sorts[id] = append(sorts[id], c)
	}
	chosen := some(sorts[""], 3*n)
	for _, id := range slices.Sorted(maps.Keys(sorts))[1:] {
		chosen = append(chosen, some(sorts[id], n)...)
	}
	return chosen
}

func TestTheAPIServerAgreesOnItsFiles(t *testing.T) {
	plane := harness.NewControlPlane(t, harness.Reference, "kube-apiserver")
	if !harness.Isolate(t) {
		return
	}
	writeCredentials(t, plane)
	release := harness.Release(plane.Version)
	var n tally
	for _, reader := range apiServerReaders() {
		for _, c := range bySort(t, fileCases(t, release, reader), release, 1) {
			n.compareFile(t, c, release, apiServerRefusal(t, plane, c))
		}
	}
	n.Finish(t)
}

// The validators pass these two, so only the program shows that they are errors.
func TestTheAPIServerCrashesOnWhatItsValidatorsPass(t *testing.T) {
	plane := harness.NewControlPlane(t, harness.Reference, "kube-apiserver")
	if !harness.Isolate(t) {
		return
	}
	writeCredentials(t, plane)
	for _, c := range []testCase{
		{reader: "egress", text: "apiVersion: apiserver.k8s.io/v1beta1\nkind: EgressSelectorConfiguration\negressSelections:\n" +
			"- {name: cluster, connection: {proxyProtocol: HTTPConnect, transport: {tcp: {url: 'http://127.0.0.1:8131'}}}}\n"},
		{reader: "authorization", text: "apiVersion: apiserver.config.k8s.io/v1\nkind: AuthorizationConfiguration\nauthorizers:\n" +
			"- {type: Webhook, name: a, webhook: {timeout: 3s, subjectAccessReviewVersion: v1, failurePolicy: Deny, connectionInfo: {type: InClusterConfig}}}\n"},
	} {
		if refusal := apiServerRefusal(t, plane, c); !strings.Contains(refusal, "nil pointer") || !finding.Fails(c.lint(t, harness.Release(plane.Version)), false) {
			t.Errorf("%s: want a crash and an error; the API server says:\n%s", c.reader, refusal)
		}
	}
}

func apiServerRefusal(t *testing.T, plane *harness.ControlPlane, c testCase) string {
	t.Helper()
	command := plane.Command(t, "kube-apiserver", fileFlags[c.reader]+"="+c.path(t, t.TempDir()))
	switch c.reader {
	case "authorization":
		command.Args = slices.DeleteFunc(command.Args, func(arg string) bool { return strings.HasPrefix(arg, "--authorization-mode") })
	case "admission":
		if plugin := strings.TrimSuffix(strings.Fields(c.change)[0], ":"); plugin != "entries" {
			command.Args = append(command.Args, "--enable-admission-plugins="+plugin)
		}
	}
	server := harness.Start(t, command)
	defer server.Stop()
	// Admission is set up after every other file has been read, and before etcd is needed.
	if server.Await(t, "validating admission controller(s) successfully") {
		return ""
	}
	return server.Log(t)
}

func TestTheSchedulerAgreesOnItsFile(t *testing.T) {
	plane := harness.NewControlPlane(t, harness.Reference, "kube-scheduler")
	if !harness.Isolate(t) {
		return
	}
	writeCredentials(t, plane)
	release := harness.Release(plane.Version)
	// The elector is made only once an API server has answered, so its timing is left to the oracle.
	cases := slices.DeleteFunc(fileCases(t, release, "scheduler", "args"), func(c testCase) bool { return containsAny(c.change, "retryPeriod", "renewDeadline") })
	var n tally
	for _, c := range bySort(t, cases, release, 6) {
		dir := t.TempDir()
		command := plane.Command(t, "kube-scheduler", "--config="+c.path(t, dir), "--secure-port=0", "--write-config-to="+filepath.Join(dir, "written"))
		command.Args = slices.DeleteFunc(command.Args, func(arg string) bool { return strings.HasPrefix(arg, "--leader-elect") })
		refusal := ""
		if outcome := harness.Run(t, command); outcome.Status != 0 {
			refusal = outcome.Stderr
		}
		n.compareFile(t, c, release, refusal)
	}
	n.Finish(t)
}
