package main

import (
	"context"
	"path/filepath"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/cmd/kube-scheduler/app/options"
	"k8s.io/kubernetes/pkg/credentialprovider/plugin"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/validation"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/offline"
)

func readScheduler(ctx context.Context, path string) error {
	config, err := options.LoadConfigFromFile(klog.Background(), path)
	if err != nil {
		return err
	}
	if err := validation.ValidateKubeSchedulerConfiguration(config); err != nil {
		return err
	}
	if _, err := offline.Scheduler(ctx, config); err != nil || !config.LeaderElection.LeaderElect {
		return err
	}
	election := config.LeaderElection
	_, err = leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		LeaseDuration: election.LeaseDuration.Duration, RenewDeadline: election.RenewDeadline.Duration, RetryPeriod: election.RetryPeriod.Duration,
		Lock:      &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: "oracle"}},
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {}, OnStoppedLeading: func() {}},
	})
	return err
}

// readCredentials looks for the providers' programs beside the file. Validation comes first, so a missing program is the last refusal.
func readCredentials(_ context.Context, path string) error {
	_, err := callPadded(plugin.RegisterCredentialProviderPlugins, path, filepath.Dir(path))
	return err
}
