#!/bin/sh
# Usage: survey.sh BIN_DIR LINK_DIR. Prints what the role needs to know, as NAME=VALUE lines, and changes nothing.
case $1 in
/*) dir=${1%/} ;;
\~ | \~/*) dir=$HOME${1#?} ;;
*) dir=$PWD/$1 ;;
esac
link=$2/kubeadm-lint

# Follow PATH as it will be once the binary is in place, to see what a bare kubeadm-lint would run.
bare=unreachable
IFS=:
for entry in $PATH; do
	if [ "${entry%/}" = "$dir" ] || [ "$entry" -ef "$dir" ] || [ "$entry/kubeadm-lint" -ef "$dir/kubeadm-lint" ]; then
		bare=works
		break
	elif [ "$entry" -ef "$2" ] && [ -w "$2" ] && { [ -L "$link" ] || [ ! -e "$link" ]; }; then
		bare=needs_link
		[ -L "$link" ] && break
	elif [ -x "$entry/kubeadm-lint" ]; then
		[ $bare = needs_link ] || bare=shadowed
		break
	fi
done

printf '%s\n' "platform=$(uname -sm)" "uid=$(id -u)" "dir=$dir" "bare=$bare"
if [ -d "$dir" ]; then echo has_dir=yes; else echo has_dir=no; fi
