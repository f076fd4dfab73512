package files_test

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// words holds, by the end of a path, the values that a reader gives a meaning to, and near misses of them.
var words = [][2]string{
	{"level", "None Metadata RequestResponse metadata"},
	{"omitStages[]", "Panic ResponseStarted ResponseComplete panic"},
	{"nonResourceURLs[]", "* /* /a*b healthz **"},
	{"group", "* apps/v1 Apps rbac.authorization.k8s.io"},
	{"resources[].resources[]", "* *. *.* *.apps *.batch secrets. deployments.apps configmaps Secrets pods.* events.events.k8s.io ingresses.extensions apiserveripinfo"},
	{"secret", "c2hvcnQ= bm90LWEtcmVhbC1rZXktMQ bm90LWEtcmVhbC1rZXktMTIzNDU2Nzg5 bm90LWEtcmVhbC1rZXktMW5vdC1hLXJlYWwta2V5LTE="},
	{"kms.name", "a:b"},
	{"apiVersion", "v1 v2 credentialprovider.kubelet.k8s.io/v1beta1 credentialprovider.kubelet.k8s.io/v1alpha1"},
	{"endpoint", "unix:///run/a.sock unix://%zz tcp://127.0.0.1:1 http://127.0.0.1:4317 dns:///localhost:4317 127.0.0.1:port [::1]:4317"},
	{"url", "http://127.0.0.1 https:// https://u:p@127.0.0.1 https://127.0.0.1?a https://127.0.0.1#a https://127.0.0.1:port https://discovery.example.com/openid/"},
	{"discoveryURL", "https://login.example.com/ http://127.0.0.1"},
	{"audienceMatchPolicy", "MatchAny MatchAll"},
	{"egressSelectorType", "cluster controlplane etcd"},
	{"extra[].key", "k8s.io/a a.kubernetes.io/a notk8s.io/a example.com/Team example.com/ example.com/a/b example.com/a@b"},
	{"xpression", `claims.email claims.?email.orValue('') claims.emails 'claims.email' claims['email'] true`},
	{"authorizers[].type", "Node RBAC AlwaysAllow AlwaysDeny Webhook rbac"},
	{"authorizers[].name", "rbac node Node a.b"},
	{"ReviewVersion", "v1 v1beta1"},
	{"conditionsReview.version", "v1alpha1"},
	{"failurePolicy", "NoOpinion Fail"},
	{"connectionInfo.type", "InClusterConfig KubeConfig"},
	{"egressSelections[].name", "Cluster controlplane etcd master"},
	{"proxyProtocol", "Direct GRPC HTTPConnect grpc"},
	{"providers[].name", ". .. a/b"},
	{"matchImages[]", "example.com:* *.*.example.com https://example.com"},
	{"cacheType", "ServiceAccount token"},
	{"plugins[].name", "ResourceQuota NodeRestriction podsecurity"},
	{"enforce", "privileged restricted Baseline"},
	{"-version", "v1.0 v1.30 v1.030 v1.30.1 1.30 v1.+3 v2.0"},
	{"namespaces[]", "a.b Kube"},
	{"limits[].type", "Server User SourceAndObject server"},
	{"staticOrder", "StaticFirst StaticLast ByName"},
	{"effect", "NoSchedule PreferNoSchedule NoExecute"},
	{"operator", "Equal Exists In NotIn DoesNotExist Gt Lt"},
	{"resourceLock", "leases endpoints"},
	{"managedResources[].name", "cpu kubernetes.io/a requests.example.com/a"},
	{"ignoredResourceGroups[]", "example.com example.com/gpu"},
	{"scoringStrategy.type", "LeastAllocated MostAllocated"},
	{"defaultingType", "System"},
	{"whenUnsatisfiable", "DoNotSchedule"},
	{"disabled[].name", "* PrioritySort DefaultBinder NodeAffinity"},
	{"pluginConfig[].name", "NodeResourcesFit NodeResourcesFitArgs EBSLimits TaintToleration"},
	{"imagePullPolicy", "Never always"},
	{"dnsPolicy", "None Default"},
	{"restartPolicy", "Never"},
	{"trategy.type", "Recreate OnDelete"},
	{"Profile.type", "Localhost Unconfined"},
	{"hostPath.type", "File"},
	{"containers[].name", "apiserver"},
	{"command[]", "--v=2"},
}

func tellingValues(release catalog.Release) mutate.Values {
	return func(path string, t catalog.Type) []any {
		var texts []string
		for _, entry := range words {
			if strings.HasSuffix(path, entry[0]) {
				texts = append(texts, strings.Fields(entry[1])...)
			}
		}
		if strings.HasSuffix(path, ".enabled[].name") {
			texts = append(catalog.SchedulerPlugins.Names(release), "*", "EBSLimits")
		}
		var values []any
		for _, text := range texts {
			if t == catalog.String {
				values = append(values, text)
			}
		}
		return values
	}
}
