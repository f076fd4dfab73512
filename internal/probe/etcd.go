package probe

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/etcd"
)

// EtcdAccess says how to reach an external etcd.
type EtcdAccess struct {
	Endpoints                 []string
	CAFile, CertFile, KeyFile string
}

// EtcdVersion asks once. kubeadm tries for up to a minute, but a play can be run again.
func EtcdVersion(ctx context.Context, access EtcdAccess, endpoint string) (string, error) {
	settings, err := access.Credentials()
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(endpoint, "/")+"/version", nil)
	if err != nil {
		return "", withoutURL(err)
	}
	client := http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: settings, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return "", withoutURL(err)
	}
	defer response.Body.Close()
	var versions struct{ EtcdServer string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&versions) != nil {
		return "", fmt.Errorf("the answer (%s) is not etcd's", response.Status)
	}
	return versions.EtcdServer, nil
}

// Credentials reads the files.
func (a EtcdAccess) Credentials() (*tls.Config, error) {
	var failures []error
	read := func(path string) []byte {
		if path != "" {
			content, err := os.ReadFile(path)
			failures = append(failures, err)
			return content
		}
		return nil
	}
	settings, err := etcd.Credentials(read(a.CAFile), read(a.CertFile), read(a.KeyFile))
	return settings, cmp.Or(append(failures, err)...)
}

// withoutURL keeps the cause of a failed request. The message around it names the address already.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
