---
namespace: kubeadm_lint
name: core
version: 0.2.0
readme: README.md
authors:
  - The kubeadm-lint authors
description: Lint kubeadm's configuration, run its preflight checks and guard upgrades, with one Go binary
license:
  - Apache-2.0
tags:
  - infrastructure
  - linux
  - kubernetes
  - kubeadm
  - kubespray
repository: https://github.com/kubeadm-lint/kubeadm-lint
# The Go source ships, because an install from git and a platform with no binary in the tarball build it.
build_ignore:
  - ".*"
  - "*_test.go"
  - "*/testdata"
  - "*/__pycache__"
  - bin
  - dist
  - tests
  - tools
  - Makefile
  - pyproject.toml
