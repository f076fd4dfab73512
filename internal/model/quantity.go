package model

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Past these, the library's arithmetic takes minutes, here and in the component.
const (
	longestQuantity = 256
	largestExponent = 1000
)

// ParseQuantity reads a quantity such as "100m" or "1.5Gi".
func ParseQuantity(text string) (resource.Quantity, bool) {
	if i := strings.LastIndexAny(text, "eE"); i >= 0 {
		if exponent, _ := strconv.Atoi(text[i+1:]); exponent > largestExponent || exponent < -largestExponent {
			return resource.Quantity{}, false
		}
	}
	if len(text) > longestQuantity {
		return resource.Quantity{}, false
	}
	quantity, err := resource.ParseQuantity(text)
	return quantity, err == nil
}

// QuantityOf reads a field whose type is a quantity, which may also be a number or have white space around it.
func QuantityOf(n *yamldoc.Node) (resource.Quantity, bool) {
	if number, ok := n.Float(); ok {
		return ParseQuantity(strconv.FormatFloat(number, 'g', -1, 64))
	}
	return ParseQuantity(strings.TrimSpace(n.Str()))
}
