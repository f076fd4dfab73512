# Each file is right alone, and wrong with the API server's flags.
named() { put 1 $PKI/file.yaml; CLUSTER="apiServer: {extraArgs: [{name: $1, value: $PKI/file.yaml}$2]}" init_file; }
named authentication-config ', {name: anonymous-auth, value: "true"}' <<END
{apiVersion: apiserver.config.k8s.io/v1, kind: AuthenticationConfiguration, anonymous: {enabled: true}}
END
must_fail 'anonymous-auth' node 1
fresh 1; named encryption-provider-config <<END
{apiVersion: apiserver.config.k8s.io/v1, kind: EncryptionConfiguration, resources: [{resources: [secrets], providers: [{kms: {name: old, endpoint: "unix:///@kms"}}]}]}
END
must_fail KMSv1 node 1
fresh 1; named authentication-config <<END
{apiVersion: apiserver.config.k8s.io/v1, kind: AuthenticationConfiguration, anonymous: {enabled: true, conditions: [{path: /livez}]}}
END
must_fail probes node 1
