- {case: none, config: &init "kind: InitConfiguration\n", want: [pass NamedCertificates]}
- case: a CA that is not PEM
  config: |
    kind: ClusterConfiguration
    apiServer: {extraArgs: [{name: oidc-ca-file, value: /in/ca}], extraVolumes: [{name: a, hostPath: /site, mountPath: /in}]}
  files: {/site/ca: "<html>"}
  want: ["fail NamedCertificates: --oidc-ca-file of kube-apiserver needs a PEM file, and /site/ca"]
- case: a client's certificate has expired
  config: |
    kind: ClusterConfiguration
    apiServer: {extraArgs: [{name: proxy-client-cert-file, value: /etc/kubernetes/pki/old.crt}]}
  facts: {process: {now: "2040-01-01T00:00:00Z"}}
  files:
    /etc/kubernetes/pki/old.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBcDCCARegAwIBAgIULtMJLMyOCJGC/60SP1Y/CI5X0OQwCgYIKoZIzj0EAwIw
      DjEMMAoGA1UEAwwDb2xkMB4XDTI3MDEwMjE0MTY1MFoXDTI3MDEwMzE0MTY1MFow
      DjEMMAoGA1UEAwwDb2xkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEiAW/js/G
      ChKL5HwrLmk0K+JVn9RoYlV9U8H4TodlWqmkBG/HbgwEUxhM0s72h0M8n5IcO0G1
      2o7Ugp42syZB5aNTMFEwHQYDVR0OBBYEFJOZUL/vbtpd2hNq4zvxtLp7KkehMB8G
      A1UdIwQYMBaAFJOZUL/vbtpd2hNq4zvxtLp7KkehMA8GA1UdEwEB/wQFMAMBAf8w
      CgYIKoZIzj0EAwIDRwAwRAIgJamGJlZuH/MAe1/JlliBOFaf7SXBaINVGgjGmTLa
      DqoCIBnCtpDtm1uXXjq/n8JmI16dRanx3VzpyAuRLppo7oI2
      -----END CERTIFICATE-----
  want: ["warn NamedCertificates: expired"]
