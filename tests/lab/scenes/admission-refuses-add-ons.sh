# Admission keeps the add-ons from running: they have to pull with no registry, or kube-system is not exempt from Pod Security. Then it is.
security() {
  put 1 /site/admission.yaml <<END
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- name: PodSecurity
  configuration: {apiVersion: pod-security.admission.config.k8s.io/v1, kind: PodSecurityConfiguration, defaults: {enforce: baseline}, exemptions: {namespaces: [$1]}}
END
  CLUSTER='apiServer: {extraArgs: [{name: admission-control-config-file, value: /site/admission.yaml}], extraVolumes: [{name: site, hostPath: /site, mountPath: /site}]}' init_file
}
api enable-admission-plugins NodeRestriction,AlwaysPullImages; fails AlwaysPullImages
security monitoring; fails kube-system
security kube-system; must_pass node 1
