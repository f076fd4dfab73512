package ansible

import (
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

// connection holds the options of every module that talks to an API server.
type connection struct {
	kubeconfig Path
	seconds    int
}

func (c *connection) declare() []Option {
	c.seconds = int(kubeapi.DefaultTimeout.Seconds())
	return []Option{
		{
			Name: "kubeconfig", Into: &c.kubeconfig,
			Doc: "The kubeconfig, on the host that runs the task. The default is E(KUBECONFIG), then C(" + kubeapi.AdminConf + ").",
		},
		{Name: "timeout", Into: &c.seconds, Doc: "How many seconds all requests to the API server may take together."},
	}
}

func (c *connection) options() kubeapi.Options {
	return kubeapi.Options{Kubeconfig: string(c.kubeconfig), Timeout: time.Duration(c.seconds) * time.Second}
}
