package registry

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// tlsConfig trusts what the runtime does: the system's CAs, those that its environment names, and the source's.
func (s Source) tlsConfig(environment map[string]string) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: s.SkipVerify}
	var err error
	if config.RootCAs, err = x509.SystemCertPool(); err != nil {
		return nil, err
	}
	optional := []string{environment["SSL_CERT_FILE"]}
	for _, dir := range filepath.SplitList(environment["SSL_CERT_DIR"]) {
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		optional = append(optional, files...)
	}
	for i, file := range append(optional, s.Authorities...) {
		if text, err := os.ReadFile(file); (err != nil || !config.RootCAs.AppendCertsFromPEM(text)) && i >= len(optional) {
			return nil, fmt.Errorf("its CA %s is missing or holds no PEM certificate", file)
		}
	}
	for _, files := range s.Clients {
		pair, err := tls.LoadX509KeyPair(files[0], files[1])
		if err != nil {
			return nil, fmt.Errorf("its client certificate %s cannot be used: %w", files[0], err)
		}
		config.Certificates = append(config.Certificates, pair)
	}
	return config, nil
}

// authorize answers a source's challenge, by Docker's token protocol or with the login itself.
func (s *session) authorize(ctx context.Context, challenges []string) *Failure {
	login := s.loginFor(&url.URL{Scheme: s.Scheme})
	for _, challenge := range challenges {
		switch scheme, parameters := parseChallenge(challenge); {
		case scheme == "bearer":
			return s.fetchToken(ctx, parameters)
		case scheme == "basic" && login.User != "":
			s.authorization = login.basic()
			return nil
		}
	}
	return nil
}

func (l Login) basic() string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(l.User+":"+l.Secret))
}

// loginFor returns the login only if the receiver is verified, and also the source that has named it.
func (s *session) loginFor(receiver *url.URL) Login {
	if s.Login != (Login{}) && (!s.verifies(receiver) || s.Scheme != "https") {
		s.heldBack = true
		return Login{}
	}
	return s.Login
}

func (s *session) fetchToken(ctx context.Context, challenge map[string]string) *Failure {
	realm, err := url.Parse(challenge["realm"])
	if err != nil || realm.Host == "" {
		return &Failure{Evidence: Certain, Reason: "asks for a token, and does not say where to get one"}
	}
	_, repository, _ := strings.Cut(s.Path, "/v2/")
	values, login := realm.Query(), s.loginFor(realm)
	values["service"], values["scope"] = []string{challenge["service"]}, strings.Fields(cmp.Or(challenge["scope"], "repository:"+repository+":pull"))
	request := &http.Request{Method: http.MethodGet, URL: realm, Header: http.Header{}}
	if login.User == "" && login.Secret != "" {
		values["grant_type"], values["refresh_token"], values["client_id"] = []string{"refresh_token"}, []string{login.Secret}, []string{"kubeadm-lint"}
		form := values.Encode()
		request.Method, request.Body, request.ContentLength = http.MethodPost, io.NopCloser(strings.NewReader(form)), int64(len(form))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else if realm.RawQuery = values.Encode(); login.User != "" {
		request.Header.Set("Authorization", login.basic())
	}
	client := http.Client{Transport: s, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if next.Header.Del("Authorization"); login != (Login{}) {
			s.heldBack = true
		}
		if len(before) >= tries {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request.WithContext(ctx))
	if err != nil {
		return s.unreached(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		failure := s.refused(response)
		if response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusMethodNotAllowed {
			failure.Evidence, failure.Reason = Unclear, "does not give a token in the way that it was asked for"
		}
		return failure
	}
	var answer struct {
		Token       string
		AccessToken string `json:"access_token"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, largestManifest)).Decode(&answer) != nil {
		return &Failure{Evidence: Certain, Reason: "gives a token that cannot be read"}
	}
	s.authorization = "Bearer " + cmp.Or(answer.AccessToken, answer.Token)
	return nil
}

// parseChallenge reads a header such as: Bearer realm="https://auth.example/token",scope="repository:a:pull,push".
func parseChallenge(header string) (scheme string, parameters map[string]string) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(header), " ")
	parameters = map[string]string{}
	for {
		name, value, found := strings.Cut(rest, "=")
		if !found {
			return strings.ToLower(scheme), parameters
		}
		end := ","
		if quoted, ok := strings.CutPrefix(value, `"`); ok {
			value, end = quoted, `"`
		}
		value, rest, _ = strings.Cut(value, end)
		parameters[strings.ToLower(strings.Trim(name, ", "))] = value
	}
}
