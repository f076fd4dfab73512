package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// API lets a test set up and inspect its API server without the product's client.
type API struct {
	Host   string
	Client *http.Client
}

// Connect reads a kubeconfig in an isolated test.
func Connect(tb testing.TB, kubeconfig string) *API {
	tb.Helper()
	mustBeIsolated(tb)
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	check(tb, err)
	client, err := rest.HTTPClientFor(config)
	check(tb, err)
	return &API{config.Host, client}
}

// Do sends a request that has to succeed. See Try.
func (a *API) Do(tb testing.TB, method, path string, body, into any) {
	tb.Helper()
	check(tb, a.Try(method, path, body, into))
}

// Try sends body, if any, as JSON, and decodes the answer unless into is nil. A PATCH is a JSON merge patch.
func (a *API) Try(method, path string, body, into any) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, a.Host+path, &payload)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := a.Client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	case into == nil:
		return nil
	}
	return json.Unmarshal(answer, into)
}
