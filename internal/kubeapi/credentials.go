package kubeapi

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"
)

// configure sets the client up for a server and a user.
func (c *Client) configure(s server, u user) (err error) {
	if c.server, err = url.Parse(s.URL); err != nil || c.server.Host == "" {
		return errors.New("its cluster has no server of the form https://HOST:PORT")
	}
	c.transport = &http.Transport{
		Proxy:              http.ProxyFromEnvironment,
		TLSClientConfig:    &tls.Config{ServerName: s.ServerName, InsecureSkipVerify: s.Insecure},
		DisableCompression: true, // it costs the server more than it saves a client beside it
	}
	if s.Proxy != "" {
		proxy, err := url.Parse(s.Proxy)
		if err != nil {
			return errors.New("its proxy-url cannot be read")
		}
		c.transport.Proxy = http.ProxyURL(proxy)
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
	c.impersonate(u)
	if c.server.Scheme != "https" {
		return nil // credentials never travel in the clear
	}
	return c.authenticate(s, u)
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

// plugin is a program that prints credentials.
type plugin struct {
	APIVersion, Command string
	Args                []string
	Env                 []struct{ Name, Value string }
	ProvideClusterInfo  bool
}

// run shows none of the plugin's output, since any of it may be a secret.
func (p *plugin) run(s server, deadline time.Time) (user, error) {
	spec := map[string]any{"interactive": false}
	if p.ProvideClusterInfo {
		spec["cluster"] = s
	}
	request, err := json.Marshal(map[string]any{"apiVersion": p.APIVersion, "kind": "ExecCredential", "spec": spec})
	if err != nil {
		return user{}, err
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	command := exec.CommandContext(ctx, p.Command, p.Args...)
	command.Env, command.WaitDelay = append(os.Environ(), "KUBERNETES_EXEC_INFO="+string(request)), time.Second
	for _, variable := range p.Env {
		command.Env = append(command.Env, variable.Name+"="+variable.Value)
	}
	output, err := command.Output()
	var answer struct {
		Status *struct{ Token, ClientCertificateData, ClientKeyData string }
	}
	switch {
	case ctx.Err() != nil:
		return user{}, fmt.Errorf("its credential plugin %s has not answered in time", p.Command)
	case err != nil:
		return user{}, fmt.Errorf("its credential plugin %s has failed: %w; run it yourself to see why", p.Command, err)
	case json.Unmarshal(output, &answer) != nil || answer.Status == nil:
		return user{}, fmt.Errorf("its credential plugin %s has printed no ExecCredential", p.Command)
	}
	return user{Token: answer.Status.Token, Certificate: []byte(answer.Status.ClientCertificateData), Key: []byte(answer.Status.ClientKeyData)}, nil
}
