- {case: no such user, files: {/etc/passwd: "nokubelet:x:999:999::/:/bin/false\n"}, want: [pass UserNamespaces]}
- case: the range that useradd gives
  config: &init "kind: InitConfiguration\n"
  files: &user {/etc/passwd: "root:x:0:0::/root:/bin/sh\nkubelet:x:1000:1000::/:/bin/false\n"}
  facts: &usual {subordinate-ids: {kubelet: "0: kubelet 100000 65536"}}
  want: ["fail UserNamespaces: as in kubelet:65536:7208960"]
- {case: before user namespaces, version: 1.32.3, config: *init, files: *user, want: [pass UserNamespaces]}
- {case: an installer may mend it, options: {stage: bare}, config: *init, files: *user, facts: *usual, want: [warn UserNamespaces]}
- {case: a range that fits, config: *init, files: *user, facts: &fits {subordinate-ids: {kubelet: "0: kubelet 65536 7208960"}}, want: [pass UserNamespaces]}
- {case: but not more pods, config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nmaxPods: 111\n", files: *user, facts: *fits, want: [fail UserNamespaces]}
- {case: nor more IDs for each, config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nuserNamespaces: {idsPerPod: 131072}\n", files: *user, facts: *fits, want: ["fail UserNamespaces: multiples of 131072"]}
- {case: two ranges, config: *init, files: *user, facts: {subordinate-ids: {kubelet: "0: kubelet 65536 7208960\n1: kubelet 7274496 65536"}}, want: ["fail UserNamespaces: not exactly one range"]}
- {case: none, config: *init, files: *user, facts: {subordinate-ids: {kubelet: {error: getsubids gives no user IDs}}}, want: ["fail UserNamespaces: gives no user IDs"]}
- {case: no getsubids, version: 1.34.3, config: *init, files: *user, facts: &lacking {program: {getsubids: {error: missing}}}, want: ["fail UserNamespaces: getsubids is not installed"]}
- {case: which a later kubelet does without, version: 1.35.12, config: *init, files: *user, facts: *lacking, want: [pass UserNamespaces]}
