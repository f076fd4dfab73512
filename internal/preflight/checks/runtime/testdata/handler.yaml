- {case: sound, want: [pass RuntimeHandler]}
- {case: no type, facts: {runtime-setup: {type: "", programs: null}}, want: ["fail RuntimeHandler: runtime_type"]}
- {case: no runc, facts: {runtime-setup: {programs: [{name: runc, path: "", role: OCI runtime}]}}, want: ["fail RuntimeHandler: does not find runc"]}
- case: a shim that containerd 2 no longer has
  facts: {runtime-setup: {type: io.containerd.runc.v1, programs: [{name: containerd-shim-runc-v1, path: "", role: shim}]}}
  want: ["fail RuntimeHandler: or set runtime_type"]
- {case: runc is an empty file, facts: {runtime-program: {/sbin/runc: {error: exec format error}}}, want: ["fail RuntimeHandler: /sbin/runc cannot be started"]}
- case: the shim is too new
  facts: {runtime: {version: 1.6.20~ds1}, runtime-program: &newShim {/bin/containerd-shim-runc-v2: "shim:\n  Version:  v2.2.0"}}
  want: ["fail RuntimeHandler: cannot talk to"]
- {case: 1.7 takes that shim, facts: {runtime: {version: v1.7.28}, runtime-program: *newShim}}
- {case: the process is out of sight, facts: {runtime-setup: {programs: null}}, want: [skip RuntimeHandler]}
- {case: the runtime is down, facts: {runtime: {error: refused}}, want: [skip RuntimeHandler]}
- {case: an option in quotes, facts: {runtime-setup: {badOptions: [SystemdCgroup]}}, want: ["fail RuntimeHandler: SystemdCgroup = true or false"]}
- case: more open files than the kernel gives
  files: {/proc/sys/fs/nr_open: "1048576\n", /base.json: &spec '{"process": {"rlimits": [{"type": "RLIMIT_NOFILE", "hard": 1048577, "soft": 1024}]}}'}
  facts: {runtime-setup: {baseSpec: /base.json}}
  want: ["fail RuntimeHandler: gives containers 1048577 open files"]
- {case: just as many, files: {/proc/sys/fs/nr_open: "1048577\n", /base.json: *spec}, facts: {runtime-setup: {baseSpec: /base.json}}, want: [pass RuntimeHandler]}
