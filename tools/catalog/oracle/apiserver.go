package main

import (
	"context"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/apis/apiserver/install"
	"k8s.io/apiserver/pkg/audit/policy"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/egressselector"
	serveroptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/server/options/encryptionconfig"
	"k8s.io/client-go/informers"
	"k8s.io/kubernetes/pkg/kubeapiserver/authorizer"
	"k8s.io/kubernetes/pkg/kubeapiserver/options"
	"k8s.io/pod-security-admission/admission/api/load"
	"k8s.io/pod-security-admission/admission/api/validation"
)

func readAudit(_ context.Context, path string) error {
	_, err := policy.LoadPolicyFromFile(path)
	return err
}

func readEncryption(ctx context.Context, path string) error {
	_, err := encryptionconfig.LoadEncryptionConfig(ctx, path, false, "oracle")
	return err
}

func readAuthentication(_ context.Context, path string) error {
	o := options.NewBuiltInAuthenticationOptions()
	o.AuthenticationConfigFile = path
	_, err := o.WithOIDC().ToAuthenticationConfig()
	return err
}

func readAuthorization(ctx context.Context, path string) error {
	o := options.NewBuiltInAuthorizationOptions()
	o.AuthorizationConfigurationFile = path
	made, err := callPadded(o.ToAuthorizationConfig, informers.NewSharedInformerFactory(nil, 0))
	if err != nil {
		return err
	}
	config := made.(*authorizer.Config)
	config.ReloadFile = ""
	_, _, err = config.New(ctx, "oracle")
	return err
}

func readEgress(_ context.Context, path string) error {
	config, err := egressselector.ReadEgressSelectorConfiguration(path)
	if err != nil {
		return err
	}
	if err := egressselector.ValidateEgressSelectorConfiguration(config).ToAggregate(); err != nil {
		return err
	}
	_, err = egressselector.NewEgressSelector(config)
	return err
}

func readTracing(_ context.Context, path string) error {
	return (&serveroptions.TracingOptions{ConfigFile: path}).ApplyTo(nil, &server.Config{})
}

// readAdmission starts each plugin that the file configures, as far as that goes without an API server.
func readAdmission(_ context.Context, path string) error {
	scheme, plugins := runtime.NewScheme(), admission.NewPlugins()
	install.Install(scheme)
	server.RegisterAllAdmissionPlugins(plugins)
	options.RegisterAllAdmissionPlugins(plugins)
	configs, err := admission.ReadAdmissionConfiguration(plugins.Registered(), path, scheme)
	if err != nil {
		return err
	}
	for _, name := range plugins.Registered() {
		config, err := configs.ConfigFor(name)
		switch {
		case err != nil || config == nil:
		case name == "PodSecurity":
			err = readPodSecurity(config)
		default:
			_, err = plugins.InitPlugin(name, config, admission.PluginInitializers{})
		}
		// This second stage asks for the clients that only a running server has.
		if err != nil && !strings.HasPrefix(err.Error(), "failed to initialize admission plugin") {
			return err
		}
	}
	return nil
}

// readPodSecurity does what the plugin puts off until it has its clients.
func readPodSecurity(file io.Reader) error {
	config, err := load.LoadFromReader(file)
	if err != nil {
		return err
	}
	return validation.ValidatePodSecurityConfiguration(config).ToAggregate()
}
