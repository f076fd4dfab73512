# SPDX-License-Identifier: Apache-2.0
# Usage: DIRECTORY BUILD PID STARTED [COMMAND...]
# Says where this build's binary is and, given a COMMAND such as env, runs the module whose arguments are on stdin.

# The binary, and each directory above it, must belong to root or the running user and be closed to others.
# In a sticky directory nobody can replace what they don't own.
is_safe() {
	p=$1
	set -- /
	while [ -n "$p" ]; do
		set -- "$@" "$p"
		p=${p%/*}
	done
	unsafe=$(find "$@" -prune \( -type l -o ! -user 0 ! -user "$(id -u)" \
		-o \( -perm -020 -o -perm -002 \) ! \( -type d -perm -1000 \) \) -print) && [ -z "$unsafe" ]
}

# The role's listener holds the binary that was sent. Its start time tells it from a later process with its number.
is_held() {
	f=/proc/$1/exe
	[ -x "$f" ] && [ "$(sed 's/.*) //' "/proc/$1/stat" | cut -d' ' -f20)" = "$2" ]
}

is_installed() {
	case $1 in \~/*) set -- "$HOME${1#?}" "$2" ;; esac
	f=$(cd -P -- "$1" && pwd)/kubeadm-lint && [ -x "$f" ] && is_safe "$f" &&
		[ "$(timeout -s KILL 5 "$f" --ansible-build)" = "$2" ]
}

if { is_held "$3" "$4" || is_installed "$1" "$2"; } 2>/dev/null </dev/null; then
	printf '\nkubeadm-lint path %s\n' "$f"
	shift 4
	# env would take a path with an equals sign for a variable.
	[ $# = 0 ] || "$@" /bin/sh -c 'exec "$0" --ansible-module' "$f"
else
	printf '\nkubeadm-lint uname %s\n' "$(uname -sm)"
	# Ansible takes arguments that nobody reads for a lost connection.
	[ $# = 4 ] || cat >/dev/null
fi
