package preflight

// Answer is what the cluster says of a host that has a kubelet.conf.
type Answer int

// The answers.
const (
	// NoCredentials means that there is no kubelet.conf, so nobody was asked.
	NoCredentials Answer = iota
	// Silent means that the API server could not be reached.
	Silent
	// Rejected means that the credentials are unusable or refused, or that it has no such node.
	Rejected
	// Unfinished means that it has the node, but not the configuration that init uploads once the control plane is up.
	Unfinished
	Registered
)

// Membership is the evidence that a host belongs to a cluster.
type Membership struct {
	Answer Answer
	// Name is the node's name in the kubelet's certificate.
	Name string
	// Why is the reason for a Silent or a Rejected answer.
	Why string
	// Settled tells that kubelet.conf has the form that it gets only once an init or a join has ended well.
	Settled bool
	// KubeletRuns tells that something has the kubelet's port.
	KubeletRuns bool
	// ResolvConf is the setting in the cluster's kubelet-config, or nil if that could not be read.
	ResolvConf *string
}

// IsMember tells a member from the leftovers of a failed attempt. While the API server is away, a settled kubelet that runs counts:
// otherwise a restart of the control plane would bring the advice to reset a good node.
func (m Membership) IsMember() bool {
	return m.Answer == Registered || m.Settled && (m.Answer == Unfinished || m.Answer == Silent && m.KubeletRuns)
}
