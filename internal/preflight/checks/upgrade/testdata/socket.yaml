- {case: annotated, version: 1.33.4, options: &worker {operation: upgrade-node}, want: ["pass RuntimeSocket"]}
- case: 1.33 takes only the annotation
  version: 1.33.4
  options: *worker
  facts: &bare {own-node: {node1: {socket: ""}}}
  files: &instance {/var/lib/kubelet/instance-config.yaml: "containerRuntimeEndpoint: unix:///run/crio/crio.sock\n"}
  want: ["fail RuntimeSocket: kubectl annotate node node1 kubeadm.alpha.kubernetes.io/cri-socket=unix:///run/crio/crio.sock"]
- {case: 1.34 takes the instance file, version: 1.34.3, options: *worker, facts: *bare, files: *instance}
- {case: 1.34 needs one of them, version: 1.34.3, options: *worker, facts: *bare, want: ["fail RuntimeSocket: instance-config.yaml does not exist"]}
- {case: 1.35 looks for the runtime, version: 1.35.2, options: *worker, facts: *bare}
- {case: a broken instance file, options: *worker, files: {/var/lib/kubelet/instance-config.yaml: "a: ["}, want: ["fail RuntimeSocket: is not YAML"]}
- case: a socket that stands only in the kubelet's file
  options: *worker
  files: &byHand {/var/lib/kubelet/config.yaml: "containerRuntimeEndpoint: unix:///run/crio/crio.sock\n"}
  want: ["fail RuntimeSocket: would write 'unix:///run/containerd/containerd.sock'"]
- {case: 1.37 looks for that too, version: 1.37.0, options: *worker, files: *byHand}
- {case: it stands in the instance file too, options: *worker, files: {<<: [*byHand, *instance]}}
