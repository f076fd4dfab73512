# /usr is read-only, as on Flatcar, and the controller manager's pod wants a directory there. Then the flag names another.
immutable() { on 1 'mkdir -p /usr/libexec && mount -t tmpfs -o ro tmpfs /usr/libexec'; }
immutable; init_file; must_fail 'flex-?volume' node 1
fresh 1; immutable
CLUSTER='controllerManager: {extraArgs: [{name: flex-volume-plugin-dir, value: /opt/volumes}]}' init_file; must_pass node 1
