package model

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The files that the API server reads as it starts, and that the linter has no rules for. No message quotes them, since they hold credentials.

// WebhookKubeconfigFault says why a webhook's kubeconfig leads to no server, or returns "". root is nil for a text that is no YAML.
// https://github.com/kubernetes/apiserver/blob/v0.34.4/pkg/util/webhook/webhook.go
func WebhookKubeconfigFault(root *yamldoc.Node) string {
	if root == nil || root.Kind != yamldoc.Map {
		return "is no kubeconfig"
	}
	// What has no name is found under the empty one.
	entry := func(list, name string) *yamldoc.Node {
		items := root.Get(list).Items()
		if i := slices.IndexFunc(items, func(item *yamldoc.Node) bool { return item.Get("name").Text == name }); i >= 0 {
			return items[i]
		}
		return new(yamldoc.Node)
	}
	context := entry("contexts", root.Get("current-context").Text)
	if entry("clusters", context.Get("context", "cluster").Text).Get("cluster", "server").IsZero() {
		return "has no current-context that leads to a cluster with a server"
	}
	return ""
}

// TokenFileFault says why the API server refuses the file of its token-auth-file, or returns "".
// https://github.com/kubernetes/apiserver/blob/v0.34.4/pkg/authentication/token/tokenfile/tokenfile.go
func TokenFileFault(text string) string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	for {
		switch record, err := reader.Read(); {
		case errors.Is(err, io.EOF):
			return ""
		case err != nil:
			return fmt.Sprintf("is not CSV: %v", err)
		case len(record) < 3:
			line, _ := reader.FieldPos(0)
			return fmt.Sprintf("lacks one of the columns token, user name and uid in line %d; the file cannot have comments", line)
		}
	}
}
