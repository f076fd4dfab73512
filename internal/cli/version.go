package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func printVersion(out io.Writer, format string) error {
	if format == "json" {
		return report.JSON(out, map[string]any{"version": build.Version, "releases": releaseChoices("")})
	}
	_, err := fmt.Fprintf(out, "kubeadm-lint %s\nKubernetes releases: %s\n", build.Version, strings.Join(releaseChoices(""), ", "))
	return err
}
