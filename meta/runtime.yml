---
requires_ansible: ">=2.16.0"
action_groups:
  all:
    - lint
    - preflight
    - preflight_fleet
    - preflight_step
    - upgrade_check
    - kubelet_config
    - kubespray_inventory
    - kubespray_report
