package probe

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
)

// EtcdAccess says how to reach an external etcd.
type EtcdAccess struct {
	Endpoints                 []string
	CAFile, CertFile, KeyFile string
}

// EtcdVersion asks once. kubeadm tries for up to a minute, but a play can be run again.
func EtcdVersion(ctx context.Context, access EtcdAccess, endpoint string) (string, error) {
	settings, err := etcdTLS(access)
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

func etcdTLS(access EtcdAccess) (*tls.Config, error) {
	settings := &tls.Config{}
	if access.CAFile != "" {
		authorities, err := os.ReadFile(access.CAFile)
		if err != nil {
			return nil, err
		}
		settings.RootCAs = x509.NewCertPool()
		settings.RootCAs.AppendCertsFromPEM(authorities)
	}
	if access.CertFile != "" && access.KeyFile != "" {
		pair, err := tls.LoadX509KeyPair(access.CertFile, access.KeyFile)
		if err != nil {
			return nil, err
		}
		settings.Certificates = []tls.Certificate{pair}
	}
	return settings, nil
}

// withoutURL keeps the cause of a failed request. The message around it names the address already.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
