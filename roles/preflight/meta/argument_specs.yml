---
argument_specs:
  main:
    short_description: Check every host for kubeadm, and compare the hosts with each other
    version_added: 0.1.0
    author:
      - The kubeadm-lint authors
    description:
      - Makes the checks of M(kubeadm_lint.core.preflight) on each host, tries the network between the hosts, and compares them.
      - To try the network, a process listens on each node's address for a few seconds. The play's strategy has to be V(linear).
      - It then shows one table, and fails the hosts that have a failure.
      - It takes kubespray's groups, variables and rendered files where they exist, and works without them.
      - Sets C(kubeadm_lint_ignore_preflight_errors), the host's ignore list in a form that is safe to hand to kubeadm.
      - Registers C(kubeadm_lint_report), which has what M(kubeadm_lint.core.preflight_fleet) returns.
      - It changes nothing, and needs C(become) but neither gathered facts nor Python on the hosts.
    options:
      kubeadm_ignore_preflight_errors:
        description: The checks that may fail, or V(all), as kubespray takes them. Nothing is ignored by default.
        type: raw
      kubeadm_lint_operation:
        description:
          - What kubeadm will do. V(auto) checks a new host for an init or a join, and gives a member the checks that still make sense.
          - V(upgrade) is V(upgrade-apply) on the first control-plane host and V(upgrade-node) on the others.
        type: str
        choices: [auto, init, join, upgrade, upgrade-apply, upgrade-node, reset]
        default: auto
      kubeadm_lint_stage:
        description: V(bare) is for hosts on which nothing is installed yet, and skips what the installer will provide.
        type: str
        choices: [bare, ready]
        default: ready
      kubeadm_lint_kubernetes_version:
        description:
          - The version to deploy. The default is kubespray's C(kube_version), then the file's, then the installed kubeadm's.
          - Where there is none, the role fails and asks for it.
        type: raw
      kubeadm_lint_config:
        description: kubeadm's file on the host. The default is the one that kubespray has rendered in C(kube_config_dir), if any.
        type: str
        default: ""
      kubeadm_lint_kubelet_config:
        description: The file that the kubelet runs from, if kubeadm does not write it. The default is kubespray's, if any.
        type: str
        default: ""
      kubeadm_lint_ignore_rules:
        description: The IDs of the linter's rules to switch off. V(RULE@PATH) does so for one field, flag or gate.
        type: list
        elements: raw
        default: []
      kubeadm_lint_pull_images:
        description: Have the check C(ImagePull) really pull the missing images.
        type: bool
        default: false
      kubeadm_lint_etcd_latency:
        description: Time synced writes on the hosts that run etcd.
        type: bool
        default: false
      kubeadm_lint_timeout:
        description: The deadline of each check, in seconds.
        type: int
        default: 10
      kubeadm_lint_control_plane_group:
        description: The group of the control plane. Its first host is the one that runs the init.
        type: str
        default: kube_control_plane
      kubeadm_lint_fleet:
        description:
          - The hosts to compare with, even where C(--limit) or C(serial) leaves them out. Nothing is changed on them.
          - The default is kubespray's groups. Without those it is the hosts of the play or, under C(--limit), the whole inventory.
        type: list
        elements: str
        default: []
      kubeadm_lint_report_file:
        description:
          - A file on the controller to which the result is written as JSON, in check mode too.
          - A relative path starts where Ansible was started. An earlier report is removed first.
        type: str
        default: ""
      kubeadm_lint_report_only:
        description: Neither show the table nor fail any host, and leave both to the play, which has C(kubeadm_lint_report).
        type: bool
        default: false
      kubeadm_lint_network:
        description: Try the paths between the hosts. With V(false), nothing listens, and only the hosts' own checks connect anywhere.
        type: bool
        default: true
      kubeadm_lint_extra_ports:
        description:
          - More ports that the nodes need of each other, such as V(8472/udp), V(179/tcp) or V(ipip).
          - Those of kubespray's C(kube_network_plugin) are tried without it.
        type: list
        elements: raw
        default: []
      kubeadm_lint_options:
        description: Options of M(kubeadm_lint.core.preflight), which take the place of those that the role would give.
        type: dict
        default: {}
