# config.toml has the runtime's options but not its type, which containerd 1.6 then leaves empty.
# containerd 1.6
runtime 1 /runtime_type/d
init_file; must_fail 'runtime.?type' node 1
