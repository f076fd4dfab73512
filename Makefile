GO ?= go
TOOLS ?= $(or $(KUBEADM_LINT_TEST_TOOLS),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/kubeadm-lint/tools)
LINTERS := $(TOOLS)/linters/bin
RELEASES ?=

# One set of flags for builds, tests and linters lets them share compiled packages.
export CGO_ENABLED := 0
export GOFLAGS := -trimpath -buildvcs=false
# Property tests try the same cases on every run.
export RAPID_SEED ?= 1

.PHONY: build collection test test-full test-kubespray bench lint lint-go lint-python lint-ansible docs catalog system-packages clean

build:
	$(GO) build -ldflags='-s -w' -o bin/kubeadm-lint ./cmd/kubeadm-lint

collection:
	$(GO) run ./tools/collection

test: build system-packages
	$(GO) test -timeout 20m ./...
	cd tools/catalog && $(GO) test .

# Whole sweeps in place of samples, and the releases that have to be compiled. It takes hours on a cold cache.
test-full: build system-packages
	KUBEADM_LINT_TEST_FULL=1 $(GO) test -count=1 -timeout 0 $(if $(RUN),-run '$(RUN)') ./tests/...

# The commands of docs/kubespray.md, kubespray's own inventories and the slips in tests/kubespray, on a copy of a real checkout.
test-kubespray: build system-packages
	$(if $(KUBESPRAY_DIR),,$(error give KUBESPRAY_DIR, a checkout of kubespray 2.29 or later))
	KUBESPRAY_DIR='$(abspath $(KUBESPRAY_DIR))' $(GO) test -count=1 -timeout 0 -tags kubespray -run '$(or $(RUN),Real)' ./tests/kubespray

# HugeFiles takes ten minutes and adds no row, so it runs only by name.
bench: build system-packages
	@table=$$(mktemp) && trap 'rm -f $$table' EXIT && \
	printf '| Work | kubeadm-lint | Peer | Its figure | Ratio | Aim |\n|---|---|---|---|---|---|\n' > $$table && \
	KUBEADM_LINT_BENCH_TABLE=$$table $(GO) test -p 1 -timeout 0 -run '^$$' $(if $(RUN),-bench '$(RUN)',-bench . -skip HugeFiles) -benchtime 5s ./tests/... && \
	echo && cat $$table

lint: lint-go lint-python lint-ansible

lint-go: $(LINTERS)/golangci-lint
	$(LINTERS)/golangci-lint run
	cd tools/catalog && $(LINTERS)/golangci-lint run .
	tools/catalog/lint $(LINTERS)/golangci-lint

lint-python: $(LINTERS)/golangci-lint
	$(LINTERS)/ruff check .
	$(LINTERS)/ruff format --check .
	$(LINTERS)/mypy

# Offline, ansible-lint does not install the collection whose roles the playbooks name.
lint-ansible: $(LINTERS)/golangci-lint
	mkdir -p .ansible/collections/ansible_collections/kubeadm_lint
	ln -sfn ../../../.. .ansible/collections/ansible_collections/kubeadm_lint/core
	PATH=$(LINTERS):$$PATH ansible-lint --offline

$(LINTERS)/golangci-lint:
	micromamba create -q -y -p $(TOOLS)/linters --override-channels -c conda-forge golangci-lint=2.12.2 ansible-lint=26.3.0 ruff=0.16.9 mypy=2.3.0

# Rewrites the generated pages. Tests fail when they are stale.
docs:
	UPDATE=1 $(GO) test -count=1 -run '^TestGenerated' ./internal/... ./tests/project

catalog:
	cd tools/catalog && $(GO) run . generate $(RELEASES) $(if $(RELEASES),&& $(GO) run . changed $(lastword $(RELEASES)))

system-packages:
	@tests/install-debian-packages

clean:
	rm -rf bin dist
