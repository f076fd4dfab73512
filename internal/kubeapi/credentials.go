package kubeapi

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// configure sets the client up for a server and a user.
func (c *Client) configure(s server, u user) (err error) {
	if c.server, err = serverAddress(s.URL); err != nil {
		return err
	}
	c.transport = &http.Transport{
		Proxy:              http.ProxyFromEnvironment,
		TLSClientConfig:    &tls.Config{ServerName: s.ServerName, InsecureSkipVerify: s.Insecure},
		DisableCompression: true, // it costs the server more than it saves a client beside it
	}
	if s.Proxy != "" {
		proxy, err := url.Parse(s.Proxy)
		if err != nil || !slices.Contains([]string{"http", "https", "socks5"}, proxy.Scheme) {
			return errors.New("its proxy-url is not an http, https or socks5 address")
		}
		c.transport.Proxy = http.ProxyURL(proxy)
	}
	c.impersonate(u)
	if c.server.Scheme != "https" {
		return nil // credentials never travel in the clear
	}
	if len(s.CA) > 0 {
		if s.Insecure {
			return errors.New("its cluster has both a CA and insecure-skip-tls-verify")
		}
		c.transport.TLSClientConfig.RootCAs = x509.NewCertPool()
		if !c.transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(s.CA) {
			return errors.New("its CA holds no PEM certificate")
		}
	}
	return c.authenticate(s, u)
}

// serverAddress takes a bare HOST:PORT for plain HTTP, as kubectl and kubeadm do:
// https://github.com/kubernetes/client-go/blob/v0.34.3/rest/url_utils.go
func serverAddress(server string) (*url.URL, error) {
	address, err := url.Parse(server)
	if err == nil && address.Scheme != "" && address.Host != "" {
		return address, nil
	}
	if address, err = url.Parse("http://" + server); err != nil || address.Host == "" || len(address.Path) > 1 {
		return nil, errors.New("its cluster has no server of the form https://HOST:PORT")
	}
	return address, nil
}

func (c *Client) authenticate(s server, u user) (err error) {
	switch {
	case u.Token != "" || len(u.Certificate) > 0:
	case u.Exec != nil:
		if u, err = u.Exec.run(s, c.deadline); err != nil {
			return err
		}
	case u.AuthProvider != nil || u.Username != "":
		return errors.New("its user has an auth-provider or a password, which are not supported; use a certificate, a token or an exec plugin")
	}
	if u.Token != "" {
		c.header.Set("Authorization", "Bearer "+u.Token)
	}
	if len(u.Certificate) > 0 {
		pair, err := tls.X509KeyPair(u.Certificate, u.Key)
		if err != nil {
			return fmt.Errorf("its client certificate and key cannot be used: %w", err)
		}
		c.certificate = pair.Leaf
		// Unlike Certificates, this is sent even where the server names other CAs.
		c.transport.TLSClientConfig.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
	}
	return nil
}

func (c *Client) impersonate(u user) {
	if u.As == "" {
		return
	}
	c.header["Impersonate-User"], c.header["Impersonate-Group"] = []string{u.As}, u.AsGroups
	if u.AsUID != "" {
		c.header.Set("Impersonate-Uid", u.AsUID)
	}
	for key, values := range u.AsExtra {
		c.header["Impersonate-Extra-"+strings.ReplaceAll(url.QueryEscape(key), "+", "%20")] = values
	}
}
