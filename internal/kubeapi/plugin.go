package kubeapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

const (
	execV1      = "client.authentication.k8s.io/v1"
	execV1beta1 = execV1 + "beta1"
	// execExtension names the extension of a cluster that is handed to its plugin.
	execExtension = "client.authentication.k8s.io/exec"
)

// plugin is a program that prints credentials:
// https://github.com/kubernetes/client-go/blob/v0.34.3/plugin/pkg/client/auth/exec/exec.go
type plugin struct {
	APIVersion, Command, InteractiveMode string
	Args                                 []string
	Env                                  []struct{ Name, Value string }
	ProvideClusterInfo                   bool
}

func (p *plugin) validate() error {
	switch {
	case p.Command == "":
		return errors.New("its exec plugin has no command")
	case p.APIVersion != execV1 && p.APIVersion != execV1beta1:
		return errors.New("its exec plugin needs the apiVersion " + execV1 + " or " + execV1beta1)
	case p.InteractiveMode == "" && p.APIVersion == execV1:
		return errors.New("its exec plugin has no interactiveMode; set it to Never or IfAvailable")
	}
	return nil
}

// request is what the plugin finds in KUBERNETES_EXEC_INFO.
func (p *plugin) request(s server) ([]byte, error) {
	spec := map[string]any{"interactive": false}
	if p.ProvideClusterInfo {
		cluster := struct {
			server
			Config json.RawMessage `json:"config"`
		}{server: s}
		for _, e := range s.Extensions {
			if e.Name == execExtension {
				cluster.Config = e.Extension
			}
		}
		cluster.Extensions = nil
		spec["cluster"] = cluster
	}
	return json.Marshal(map[string]any{"apiVersion": p.APIVersion, "kind": "ExecCredential", "spec": spec})
}

// run shows none of the plugin's output, since any of it may be a secret.
func (p *plugin) run(s server, deadline time.Time) (user, error) {
	if p.InteractiveMode == "Always" {
		return user{}, fmt.Errorf("its credential plugin %s needs a terminal; use a certificate, a token or a plugin that asks no questions", p.Command)
	}
	request, err := p.request(s)
	if err != nil {
		return user{}, err
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	command := exec.CommandContext(ctx, p.Command, p.Args...)
	command.Env, command.WaitDelay = os.Environ(), time.Second
	for _, variable := range p.Env {
		command.Env = append(command.Env, variable.Name+"="+variable.Value)
	}
	command.Env = append(command.Env, "KUBERNETES_EXEC_INFO="+string(request))
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return user{}, fmt.Errorf("its credential plugin %s has not answered in time", p.Command)
	case err != nil:
		return user{}, fmt.Errorf("its credential plugin %s has failed: %w; run it yourself to see why", p.Command, err)
	}
	return p.credentials(output)
}

// credentials refuses an answer without any, with which the requests would go out anonymously.
func (p *plugin) credentials(output []byte) (user, error) {
	var answer struct {
		APIVersion, Kind string
		Status           struct{ Token, ClientCertificateData, ClientKeyData string }
	}
	err := decode(output, &answer)
	status := answer.Status
	switch {
	case err != nil || answer.APIVersion != p.APIVersion || answer.Kind != "" && answer.Kind != "ExecCredential":
		return user{}, fmt.Errorf("its credential plugin %s has printed no ExecCredential of the apiVersion %s", p.Command, p.APIVersion)
	case (status.ClientCertificateData == "") != (status.ClientKeyData == ""):
		return user{}, fmt.Errorf("its credential plugin %s has printed only one of a certificate and its key", p.Command)
	case status.Token == "" && status.ClientCertificateData == "":
		return user{}, fmt.Errorf("its credential plugin %s has printed neither a token nor a certificate", p.Command)
	}
	return user{Token: status.Token, Certificate: []byte(status.ClientCertificateData), Key: []byte(status.ClientKeyData)}, nil
}
