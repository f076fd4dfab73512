package preflight

import "strings"

const swaps = "/proc/swaps"

// swapDevices lists the lines of /proc/swaps after its header.
func (f *Facts) swapDevices() []string {
	var devices []string
	_, rows, _ := strings.Cut(f.Texts[swaps].Value, "\n")
	for row := range strings.Lines(rows) {
		if fields := strings.Fields(row); len(fields) > 0 {
			devices = append(devices, fields[0])
		}
	}
	return devices
}

func (j *judge) swap() {
	if devices := j.swapDevices(); len(devices) > 0 {
		j.warn("Swap", "swap is on (%s), which the kubelet has to be set up for", strings.Join(devices, ", "))
	} else if j.Texts[swaps].Missing() || !j.unknown("Swap", Warn, j.Texts[swaps].Err) {
		j.pass("Swap", "swap is off")
	}
}

func (j *judge) failSwapOn() {
	const name = "FailSwapOn"
	devices := j.swapDevices()
	refuses, known := j.kubelet.isOn("failSwapOn", "fail-swap-on")
	switch {
	case !j.Texts[swaps].Missing() && j.unknown(name, failIf(known && refuses), j.Texts[swaps].Err):
	case len(devices) == 0:
		j.pass(name, "swap is off")
	case refuses:
		j.byKubeletSettings(name, known, "swap is on (%s), and with failSwapOn the kubelet does not start", strings.Join(devices, ", "))
	default:
		j.pass(name, "swap is on, and the kubelet has failSwapOn: false")
	}
}
