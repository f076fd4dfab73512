package etcd

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/rpc"
)

// The field numbers, from https://github.com/etcd-io/etcd/blob/v3.6.5/api/etcdserverpb/rpc.proto.
const (
	listMembers                              = 2
	memberID, memberName, memberIsLearner    = 1, 2, 5
	memberPeerURLs, memberClientURLs         = 3, 4
	statusLeader, statusErrors               = 4, 8
	statusSize, statusSizeInUse, statusQuota = 3, 9, 12
)

// client speaks gRPC, since etcd's JSON gateway is off wherever etcd is configured by a file.
type client struct {
	grpc, web *http.Transport
	timeout   time.Duration
}

func newClient(credentials *tls.Config, timeout time.Duration) client {
	patience := reach.Patience(timeout)
	transport := func() *http.Transport {
		return &http.Transport{
			Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: patience}).DialContext,
			TLSClientConfig: credentials.Clone(), TLSHandshakeTimeout: patience,
		}
	}
	c := client{transport(), transport(), timeout}
	c.grpc.Protocols = new(http.Protocols)
	c.grpc.Protocols.SetHTTP2(true)
	c.grpc.Protocols.SetUnencryptedHTTP2(true)
	return c
}

func (c client) close() {
	c.grpc.CloseIdleConnections()
	c.web.CloseIdleConnections()
}

func (c client) call(endpoint, method string) (rpc.Message, error) {
	ctx, cancel := context.WithTimeout(context.Background(), c.timeout)
	defer cancel()
	return rpc.Call(ctx, c.grpc, strings.TrimSuffix(endpoint, "/")+"/etcdserverpb."+method, nil)
}

// members needs no quorum: the member answers from what it knows.
func (c client) members(endpoint string) ([]Member, error) {
	reply, err := c.call(endpoint, "Cluster/MemberList")
	listed, malformed := reply.Messages(listMembers)
	var members []Member
	for _, m := range listed {
		members = append(members, Member{
			ID: strconv.FormatUint(m.Number(memberID), 16), Name: m.Text(memberName), Learner: m.Number(memberIsLearner) != 0,
			PeerURLs: m.Texts(memberPeerURLs), ClientURLs: m.Texts(memberClientURLs),
		})
	}
	return members, cmp.Or(err, malformed)
}

func (c client) status(endpoint string) Status {
	reply, err := c.call(endpoint, "Maintenance/Status")
	if isDenied(err) {
		return Status{Denied: true}
	} else if err != nil {
		return Status{Failure: new(reach.Explain(err, c.proxy(endpoint)))}
	}
	status := Status{HasLeader: reply.Number(statusLeader) != 0, Size: reply.Number(statusSize), InUse: reply.Number(statusSizeInUse)}
	for _, text := range reply.Texts(statusErrors) {
		if _, alarm, found := strings.Cut(text, "alarm:"); found && !slices.Contains(status.Alarms, strings.TrimSpace(alarm)) {
			status.Alarms = append(status.Alarms, strings.TrimSpace(alarm))
		}
	}
	if status.Quota = reply.Number(statusQuota); status.Quota == 0 {
		status.Quota = c.quota(endpoint)
	}
	return status
}

// isDenied knows the answers of an etcd that has users of its own, and wants one of them.
func isDenied(err error) bool {
	const invalidArgument, permissionDenied, unauthenticated = "3", "7", "16"
	refusal, _ := errors.AsType[rpc.Refusal](err)
	return slices.Contains([]string{invalidArgument, permissionDenied, unauthenticated}, refusal.Status)
}

// quota reads the metric, which is all that tells before etcd 3.6. It returns 0 where there is none.
func (c client) quota(endpoint string) uint64 {
	const largestMetrics = 8 << 20
	response, err := (&http.Client{Transport: c.web, Timeout: c.timeout}).Get(strings.TrimSuffix(endpoint, "/") + "/metrics")
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	for lines := bufio.NewScanner(io.LimitReader(response.Body, largestMetrics)); lines.Scan(); {
		if value, found := strings.CutPrefix(lines.Text(), "etcd_server_quota_backend_bytes "); found {
			bytes, _ := strconv.ParseFloat(value, 64)
			return uint64(max(bytes, 0))
		}
	}
	return 0
}

func (c client) proxy(endpoint string) string {
	address, err := url.Parse(endpoint)
	if err != nil {
		return ""
	}
	if proxy, _ := c.grpc.Proxy(&http.Request{URL: address}); proxy != nil {
		return proxy.Host
	}
	return ""
}

// knock connects to a peer port, and sends nothing.
func (c client) knock(peerURL string) *reach.Failure {
	address, err := url.Parse(peerURL)
	if err == nil {
		var connection net.Conn
		if connection, err = c.grpc.DialContext(context.Background(), "tcp", address.Host); err == nil {
			connection.Close()
			return nil
		}
	}
	return new(reach.Explain(err, ""))
}
