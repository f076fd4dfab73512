---
- id: kubeadm-lint
  name: kubeadm-lint
  description: Find what kubeadm or a Kubernetes component would refuse or drop in its configuration.
  entry: kubeadm-lint --known-only
  language: golang
  files: \.(ya?ml|json|conf)$
  # One process already uses every core.
  require_serial: true

- id: kubeadm-lint-fix
  name: kubeadm-lint fix
  description: Apply the remedies that have one right answer, and report what remains.
  entry: kubeadm-lint fix --known-only
  language: golang
  files: \.(ya?ml|json|conf)$
  require_serial: true
