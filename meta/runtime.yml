---
requires_ansible: ">=2.16.0"
action_groups:
  all:
    - lint
    - preflight
    - preflight_fleet
    - upgrade_check
    - kubelet_config
    - kubespray_inventory
    - kubespray_report
