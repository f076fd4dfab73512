---
- name: Survey the host
  kubeadm_lint.core.install_survey:
    bin_dir: "{{ kubeadm_lint_bin_dir }}"
    link_dir: "{{ kubeadm_lint_link_dir }}"
  register: _kubeadm_lint_host

- name: Create the directory for kubeadm-lint
  ansible.builtin.file:
    path: "{{ _kubeadm_lint_host.dir }}"
    state: directory
    mode: "0755"
  when: not _kubeadm_lint_host.has_dir

- name: Install kubeadm-lint
  ansible.builtin.copy:
    src: "{{ lookup('kubeadm_lint.core.binary', _kubeadm_lint_host.platform) }}"
    dest: "{{ _kubeadm_lint_path }}"
    owner: "{{ _kubeadm_lint_host.uid }}"
    mode: "0755"
  when: not _kubeadm_lint_host.current

- name: Link kubeadm-lint into PATH
  ansible.builtin.file:
    src: "{{ _kubeadm_lint_path }}"
    dest: "{{ kubeadm_lint_link_dir }}/kubeadm-lint"
    state: link
    follow: false
    force: true # in check mode the binary may not be there yet
  when: _kubeadm_lint_host.bare == 'needs_link'

- name: Say that a bare kubeadm-lint will not run this copy
  ansible.builtin.debug:
    msg: >-
      {{ 'Another kubeadm-lint comes first on PATH' if _kubeadm_lint_host.bare == 'shadowed'
      else _kubeadm_lint_host.dir ~ ' is not on PATH, and no link can be made in ' ~ kubeadm_lint_link_dir }}.
      Give validate the variable kubeadm_lint_validate, which has the full path.
  when: _kubeadm_lint_host.bare == 'shadowed' or (_kubeadm_lint_host.bare == 'unreachable' and kubeadm_lint_link_dir != '')

- name: Set kubeadm_lint_validate
  ansible.builtin.set_fact:
    kubeadm_lint_installed_in: "{{ _kubeadm_lint_host.dir }}"
    kubeadm_lint_validate: "{{ _kubeadm_lint_path | quote | replace('%', '%%') }} {{ _kubeadm_lint_arguments }}"
