package facts

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// Threshold reads an eviction threshold, which is a quantity or a percentage. The kubelet takes 100% to mean no threshold.
func Threshold(threshold string, whole uint64) uint64 {
	if digits, ok := strings.CutSuffix(threshold, "%"); ok {
		if percent, err := strconv.ParseFloat(digits, 64); err == nil && percent > 0 && percent < 100 {
			return uint64(float64(whole) * percent / 100)
		}
	} else if quantity, ok := model.ParseQuantity(threshold); ok && quantity.Sign() > 0 {
		return uint64(quantity.Value())
	}
	return 0
}
