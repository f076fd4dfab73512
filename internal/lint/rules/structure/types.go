package structure

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// leaf checks a scalar, or a node that is not the collection that its type asks for.
func (w *walker) leaf(n *yamldoc.Node, t catalog.Type) {
	if w.reader.Loose && t == catalog.String && n.IsScalar() {
		n.Kind = yamldoc.String
	}
	if fits(n, t) {
		reportFraction(w.Pass, n, t)
		return
	}
	report := w.Report(wrongType, n, "expected %s, found %s", describe(t), found(n))
	if n.Kind == yamldoc.String && (t.IsStruct() || t.IsMap() || t.IsList()) {
		// Text in the place of a mapping is often a whole entry that lacks a space, secret and all.
		report.Message = "expected " + describe(t) + ", found text"
		report.HideWords()
	}
	remedyType(report, n, t)
	n.Broken = true // also where the rule is off: the value is still unknown
}

func fits(n *yamldoc.Node, t catalog.Type) bool {
	switch t {
	case catalog.String, catalog.Token:
		return n.Kind == yamldoc.String
	case catalog.Bool:
		return n.Kind == yamldoc.Bool
	case catalog.Duration:
		_, ok := n.Duration()
		return ok
	case catalog.DurationOrInt:
		return fits(n, catalog.Duration) || fits(n, "int64")
	case catalog.IntOrString:
		return fits(n, catalog.String) || fits(n, "int32")
	case catalog.Quantity:
		_, ok := model.QuantityOf(n)
		return ok
	case catalog.Time:
		_, err := time.Parse(time.RFC3339, n.Str())
		return err == nil
	case catalog.Bytes:
		_, err := base64.StdEncoding.DecodeString(n.Str())
		return n.Kind == yamldoc.String && err == nil
	case "float32":
		value, ok := n.Float()
		return ok && math.Abs(value) <= math.MaxFloat32
	case "float64":
		_, ok := n.Float()
		return ok
	}
	value, ok := n.Int()
	low, high := integerRange(t)
	return t.IsInteger() && ok && value >= low && value <= high
}

func integerRange(t catalog.Type) (low, high int64) {
	bits, err := strconv.Atoi(strings.TrimLeft(string(t), "uint"))
	if err != nil {
		bits = 64
	}
	if strings.HasPrefix(string(t), "u") {
		return 0, math.MaxInt64 >> max(0, 63-bits)
	}
	return math.MinInt64 >> (64 - bits), math.MaxInt64 >> (64 - bits)
}
