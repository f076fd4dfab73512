#!/bin/sh
# SPDX-License-Identifier: Apache-2.0
# A module that passes its arguments to the installed binary. WANT_JSON tells Ansible to put them in a file.
exec "$KUBEADM_LINT_INSTALLED" --ansible-module <"$1"
