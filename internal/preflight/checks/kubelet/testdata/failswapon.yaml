- case: no swap
- case: swap with the defaults
  config: "kind: InitConfiguration\n"
  files: &swap {/proc/swaps: "Filename\n/swap.img file\n"}
  want: ["fail FailSwapOn: the kubelet does not start"]
- case: swap is allowed
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    failSwapOn: false
  files: *swap
- case: the settings are unknown
  options: {role: worker}
  files: *swap
  want: ["warn FailSwapOn: real settings are unknown"]
