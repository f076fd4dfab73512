- hosts: localhost
  gather_facts: false
  ignore_errors: true
  vars:
    version: "1.34"
    old: "{{ lookup('file', 'deprecated.yaml') }}"
  tasks:
    - name: clean
      kubeadm_lint.core.lint: {path: good.yaml, kubernetes_version: v1.34.3}
    - name: error
      kubeadm_lint.core.lint: {path: bad.yaml, kubernetes_version: 1.34}
    - name: check mode
      kubeadm_lint.core.lint: {content: "{{ lookup('template', 'bad.yaml') }}", name: join.j2, kubernetes_version: "{{ version }}"}
      check_mode: true
    - name: warning
      kubeadm_lint.core.lint: {content: "{{ old }}", name: shown, kubernetes_version: 1.34}
    - name: no_log
      kubeadm_lint.core.lint: {content: "{{ old }}", name: "{{ 'hid' ~ 'den' }}", kubernetes_version: 1.34}
      no_log: true
    - name: strict
      kubeadm_lint.core.lint: path=deprecated.yaml strict=yes kubernetes_version=1.34
    - name: ignore_rules
      kubeadm_lint.core.lint: {path: bad.yaml, kubernetes_version: 1.34, ignore_rules: ["", [unknown-field]]}
    - name: environment
      kubeadm_lint.core.lint: {path: deprecated.yaml}
      environment: {KUBEADM_LINT_KUBERNETES_VERSION: 1.37}
    - name: unquoted 1.30
      kubeadm_lint.core.lint: {path: deprecated.yaml, kubernetes_version: 1.30, strict: true}
    - name: allow_newer
      kubeadm_lint.core.lint:
        content: {apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, somethingNew: 2030-01-02}
        kubernetes_version: 1.99
        allow_newer: true
    - name: module_defaults
      kubeadm_lint.core.lint: {path: deprecated.yaml}
      module_defaults:
        group/kubeadm_lint.core.all: {kubernetes_version: "1.37"}
    - name: loop
      kubeadm_lint.core.lint: {path: "{{ item }}.yaml", kubernetes_version: 1.34}
      loop: [good, bad]
    - name: directory
      kubeadm_lint.core.lint: {path: ., kubernetes_version: 1.34}
    - name: as
      kubeadm_lint.core.lint: {content: {spec: {priorityClasName: high}}, as: etcd+merge, kubernetes_version: 1.34}
    - name: unknown option
      kubeadm_lint.core.lint: {path: good.yaml, stritc: true}
    - name: missing file
      kubeadm_lint.core.lint: {path: absent.yaml}
    - name: empty content
      kubeadm_lint.core.lint: {content: ""}
    - name: filter
      debug: {msg: "{{ lookup('template', 'bad.yaml') | kubeadm_lint.core.findings(kubernetes_version=version, name='join.j2') }}"}
    - name: filter on a clean mapping
      assert: {that: "lookup('file', 'good.yaml') | from_yaml | kubeadm_lint.core.findings(kubernetes_version=1.34) == []"}
    - name: filter with a wrong option
      debug: {msg: "{{ old | kubeadm_lint.core.findings(as='nothing') }}"}
    - name: filter on an undefined variable
      debug: {msg: "{{ never_set | kubeadm_lint.core.findings }}"}
