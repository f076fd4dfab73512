package probe

import (
	"context"
	"fmt"
	"os/exec"
)

// SubordinateIDs asks getsubids for a user's ranges, as the kubelet does. It gives its answer, such as "0: kubelet 65536 7208960".
func SubordinateIDs(ctx context.Context, user string) (string, error) {
	users, err := Output(exec.CommandContext(ctx, "getsubids", user))
	if err != nil {
		return "", fmt.Errorf("getsubids gives no user IDs: %w", err)
	}
	if groups, _ := Output(exec.CommandContext(ctx, "getsubids", "-g", user)); groups != users {
		return "", fmt.Errorf("getsubids gives %q for users and %q for groups", users, groups)
	}
	return users, nil
}
