package discovery

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
)

const (
	signaturePrefix = "jws-kubeconfig-"
	newToken        = "run 'kubeadm token create --print-join-command' on a control plane, and put what it prints into the file"
)

// byToken believes the CA in cluster-info once the hash or the token's signature vouches for it, and sends no token before.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/discovery/token/token.go
func (j Join) byToken() (none kubeapi.Access, failed *Fault) {
	endpoint := "https://" + j.Endpoint
	info, _, failed := j.clusterInfo(kubeapi.Unverified(endpoint))
	if failed != nil {
		return none, failed
	}
	named, failed := j.published(info)
	if failed != nil {
		return none, failed
	}
	if len(j.Hashes) > 0 {
		if info, _, failed = j.clusterInfo(kubeapi.Verified(endpoint, named.CA(), "")); failed != nil {
			return none, failed
		}
	}
	if j.signature(info) == "" {
		if info, failed = j.awaitSignature(info, j.pinned(named.CA())); failed != nil {
			return none, failed
		}
	}
	// From here on only the text that is signed counts.
	if named, failed = j.published(info); failed != nil {
		return none, failed
	}
	if !hmac.Equal([]byte(j.signature(info)), []byte(sign(info.Data["kubeconfig"], j.Token))) {
		return none, fault(Admission, newToken, "the cluster has a token with the ID %s, but with another secret: its signature of cluster-info does not match", j.tokenID())
	}
	return kubeapi.Verified(named.Server(), named.CA(), cmp.Or(j.BootstrapToken, j.Token)), nil
}

// published returns the server and the CA in cluster-info, if the CA has one of the hashes.
func (j Join) published(info kubeapi.ClusterInfo) (kubeapi.Access, *Fault) {
	named, err := kubeapi.ParseDiscovery([]byte(info.Data["kubeconfig"]))
	if err == nil {
		_, err = pki.Certificates(named.CA())
	}
	if err != nil {
		return named, fault(Finding, "mend the ConfigMap kube-public/cluster-info", "the kubeconfig in cluster-info at %s cannot be used: %v", j.Endpoint, err)
	}
	if len(j.Hashes) > 0 && j.pinned(named.CA()) == nil {
		return named, fault(Finding, "check the endpoint, and "+newToken, "the CA of the cluster at %s has no hash that caCertHashes lists, so the file is for another cluster or an earlier one", j.Endpoint)
	}
	return named, nil
}

// pinned keeps those of a bundle's authorities that have one of the hashes. Until the bundle is signed, anyone may have added to it.
func (j Join) pinned(bundle []byte) (kept []byte) {
	authorities, _ := pki.Certificates(bundle)
	for _, authority := range authorities {
		hash := fmt.Sprintf("sha256:%x", sha256.Sum256(authority.RawSubjectPublicKeyInfo))
		if slices.ContainsFunc(j.Hashes, func(pin string) bool { return strings.EqualFold(pin, hash) }) {
			kept = append(kept, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Raw})...)
		}
	}
	return kept
}

func (j Join) tokenID() string {
	id, _, _ := strings.Cut(j.Token, ".")
	return id
}

func (j Join) signature(info kubeapi.ClusterInfo) string {
	return info.Data[signaturePrefix+j.tokenID()]
}

// sign returns a token's detached JWS of a text, which Kubernetes compares as a whole.
// https://github.com/kubernetes/cluster-bootstrap/blob/v0.34.3/token/jws/jws.go
func sign(text, token string) string {
	id, secret, _ := strings.Cut(token, ".")
	encode := base64.RawURLEncoding.EncodeToString
	header := encode(fmt.Appendf(nil, `{"alg":"HS256","kid":%q}`, id))
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(header + "." + encode([]byte(text))))
	return header + ".." + encode(mac.Sum(nil))
}

// awaitSignature tells a token that is gone from one that the controller manager has not signed, or not yet.
func (j Join) awaitSignature(info kubeapi.ClusterInfo, pinned []byte) (kubeapi.ClusterInfo, *Fault) {
	othersSigned := slices.ContainsFunc(slices.Collect(maps.Keys(info.Data)), func(key string) bool { return strings.HasPrefix(key, signaturePrefix) })
	unsigned, final := j.whyUnsigned(pinned, othersSigned)
	if final {
		return info, unsigned
	}
	wait := j.Timeout / 5
	if !othersSigned && time.Since(info.Metadata.CreationTimestamp) < 2*time.Minute {
		wait = 3 * j.Timeout // init returns before the controller manager has started its signer
	}
	for end := time.Now().Add(wait); time.Now().Before(end); {
		time.Sleep(j.Timeout / 20)
		if again, _, failed := j.clusterInfo(kubeapi.Unverified("https://" + j.Endpoint)); failed != nil || j.signature(again) != "" {
			return again, failed
		}
	}
	return info, unsigned
}

// whyUnsigned tries the token, if a hash vouches for the server. final tells that waiting will not help.
func (j Join) whyUnsigned(pinned []byte, othersSigned bool) (unsigned *Fault, final bool) {
	id := j.tokenID()
	gone := fault(Admission, newToken, "the token %s has expired, or this cluster never had it", id)
	if pinned == nil {
		if !othersSigned {
			gone.Message += ", or the controller manager signs no tokens: cluster-info has no signature at all"
		}
		return gone, false
	}
	joiner, failed := j.connect(kubeapi.Verified("https://"+j.Endpoint, pinned, j.Token))
	if failed != nil {
		return failed, true
	}
	stored, err := joiner.ConfigMap(kubeapi.ClusterConfiguration)
	switch {
	case kubeapi.StatusOf(err) == http.StatusUnauthorized:
		return gone, true
	case err != nil && kubeapi.StatusOf(err) == 0:
		return unanswered("the discovery endpoint", joiner, err), true
	case othersSigned:
		return fault(Admission, newToken, "the token %s is valid, but cluster-info is not signed with it: it lacks the usage 'signing', or the controller manager has stopped", id), false
	case !model.TokenSigner.RunsWith(controllerArgs(stored.Data[kubeapi.ClusterConfiguration.Key])):
		return fault(Admission, "add bootstrapsigner to the controller manager's flag 'controllers', in its manifests and in kubeadm-config",
			"the token %s is valid, but nothing signs cluster-info with it: the controller manager's list of controllers lacks bootstrapsigner", id), true
	}
	return fault(Admission, "check that the controller manager runs with bootstrapsigner among its controllers, and that the token has the usage 'signing'",
		"the token %s is valid, but cluster-info has no signature at all, so no signer is at work", id), false
}
