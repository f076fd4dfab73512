# SPDX-License-Identifier: Apache-2.0
# Usage: BIN_DIR LINK_DIR PATH
# Says what the install role needs to know, and changes nothing. An empty PATH stands for the present one.
case $1 in
/*) dir=${1%/} ;;
\~ | \~/*) dir=$HOME${1#?} ;;
*) dir=$PWD/$1 ;;
esac
link=$2/kubeadm-lint
path=${3:-$PATH}

# Follow PATH as it will be once the binary is in place, to see what a bare kubeadm-lint would run.
bare=unreachable
IFS=:
for entry in $path; do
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

uid=$(id -u)
echo
printf 'kubeadm-lint %s\n' "platform $(uname -sm)" "uid $uid" "dir $dir" "bare $bare"
[ ! -d "$dir" ] || echo 'kubeadm-lint has_dir yes'
# A file with another owner or mode has to be mended, whatever its content.
if [ -n "$(find "$dir/kubeadm-lint" -prune -type f -user "$uid" -perm 755 2>/dev/null)" ]; then
	echo "kubeadm-lint checksum $(sha256sum 2>/dev/null <"$dir/kubeadm-lint" | cut -c1-64)"
fi
