# SPDX-License-Identifier: Apache-2.0
# Usage: REMOTE_TMP COMMAND...
# Reads a line of arguments and then the packed binary from stdin, and runs the module by way of a COMMAND such as env.
# The file loses its name before it gets its content, so that no end of this script leaves it behind.
case $1 in \~*) remote_tmp=$HOME/${1#*/} ;; *) remote_tmp=$1 ;; esac
shift
IFS= read -r arguments

for dir in /tmp /var/tmp "$remote_tmp" "$HOME"; do
	f=$(mktemp "$dir/kubeadm-lint.XXXXXX" 2>/dev/null) || continue
	exec 3>>"$f" 4<"$f"
	rm -f "$f"
	# Where the directory is mounted noexec, the file does not count as executable.
	chmod 700 /proc/self/fd/4 && [ -x /proc/self/fd/4 ] && command -v gzip >/dev/null || continue
	if gzip -dc >&3; then
		exec 3>&-
		printf '\nkubeadm-lint path /proc/self/fd/4\n'
		printf '%s' "$arguments" | "$@" /proc/self/fd/4 --ansible-module
		exit
	fi
	break
done
cat >/dev/null
