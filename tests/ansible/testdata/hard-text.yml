- hosts: nodes,localhost
  gather_facts: false
  vars:
    text: "{{ lookup('file', 'hard.yaml') }}"
  tasks:
    - name: lint
      kubeadm_lint.core.lint: {content: "{{ text }}", kubernetes_version: 1.34}
      register: result
      ignore_errors: true
    - name: wrong options
      kubeadm_lint.core.lint:
        content: ["{{ text }}"]
        strict: "{{ text }}"
        kubeadm_version: {token: "{{ text }}"}
      ignore_errors: true
    - name: a secret for a version
      kubeadm_lint.core.lint: {content: "", kubernetes_version: "{{ lookup('file', 'good.yaml') | regex_search('(?<=token: ).*') }}"}
      ignore_errors: true
    - set_fact: {kept: "{{ result }}"}
    - name: show
      debug: {msg: "{{ kept.msg }} {{ kept.findings | map(attribute='path') | join }}"}

- hosts: localhost
  gather_facts: false
  vars:
    findings: "{{ lookup('file', 'hard.yaml') | kubeadm_lint.core.findings }}"
    paths: "{{ findings | map(attribute='path') | list }}"
  tasks:
    - name: show the filter's
      debug: {msg: "{{ item }}"}
      loop: "{{ paths }}"
    - debug: {var: findings}
