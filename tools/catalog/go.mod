module github.com/kubeadm-lint/kubeadm-lint/tools/catalog

go 1.26
