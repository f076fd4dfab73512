package flags

import (
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var flagSyntax = &rule.Rule{
	ID:       "flag-syntax",
	Severity: finding.Error,
	Summary:  "A flag's value is not of the flag's type.",
	Detail: "The component exits while it reads its command line. kubeadm always writes --name=value, so a boolean flag needs its value too. " +
		"Durations have no unit above hours.",
	Bad:  rule.Cluster + "controllerManager:\n  extraArgs:\n  - name: cluster-signing-duration\n    value: 730d\n",
	Good: rule.Cluster + "controllerManager:\n  extraArgs:\n  - name: cluster-signing-duration\n    value: 17520h\n",
}

// fault is what is wrong with a value.
type fault struct {
	// wanted completes "the flag takes ...".
	wanted, remedy string
	// member is the part at fault, if not the whole value. mended is the one right value, if there is one.
	member, mended string
}

// unless returns a fault if ok is false.
func unless(ok bool, wanted, remedy string) *fault {
	if ok {
		return nil
	}
	return &fault{wanted: wanted, remedy: remedy}
}

func (p program) checkSyntax(arg model.Arg, flag catalog.Flag) {
	if arg.ValueNode.Broken || p.component == catalog.Kubelet && fallsApart(arg) {
		return
	}
	f := p.faultOf(flag, arg.Value)
	if f == nil {
		return
	}
	shown := words.Show(arg.Node())
	if arg.Value == "" {
		shown = "an empty value"
	} else if f.member != "" && !secret.Holds(arg.ValueNode) {
		shown = words.Quote(f.member)
	}
	report := p.Report(flagSyntax, arg.ValueNode, "'%s' takes %s, not %s", flag.Name, f.wanted, shown).Remedy("%s", f.remedy).Break()
	if f.mended != "" && arg.MergeMethod() == "" {
		report.Remedy("write '%s'", f.mended).Fix(finding.SetString, f.mended)
	}
}

// fallsApart reports whether systemd splits a kubelet's argument, which has a rule of its own.
func fallsApart(arg model.Arg) bool {
	words, open := model.SplitAsSystemd(arg.ValueNode.Str())
	return open || len(words) > 1
}

// faultOf reads a value as the flag's type does. Types whose meaning and syntax are one are left to the component's rules.
func (p program) faultOf(flag catalog.Flag, value string) *fault {
	kind, choices, _ := strings.Cut(flag.Type, ":")
	switch kind {
	case "bool":
		// The kubelet reads its arguments a second time, and then has no such flag.
		if flag.Name == "help" && p.component == catalog.Kubelet {
			return &fault{wanted: "no value at all if the kubelet is to run", remedy: "remove it"}
		}
		return booleanFault(flag, value)
	case "version":
		on, err := strconv.ParseBool(value)
		return unless(err == nil && !on || strings.HasPrefix(value, "v"+p.release.String()+"."),
			"only false, or its own version with a suffix, if the component is to run", "remove it")
	case "int", "int64", "int32", "uint", "uint64", "uint32", "Level":
		return integerFault(kind, value)
	case "float32", "float64":
		bits, _ := strconv.Atoi(strings.TrimPrefix(kind, "float"))
		_, err := strconv.ParseFloat(value, bits)
		return unless(err == nil, "a number", "write digits with an optional decimal point, and no unit")
	case "duration":
		return durationFault(value)
	case "quantity":
		_, ok := model.ParseQuantity(value)
		return unless(ok, "a quantity", expect.QuantityRemedy(value))
	case "ip":
		return unless(p.isIP(value), "an IP address", "write one address, with no name, port, brackets or mask")
	case "portRange":
		_, _, ok := model.ParsePortRange(value)
		return unless(ok, "a range of ports", "write the lower port first and stay below 65536, as in 30000-32767")
	case "oneOf":
		return unless(slices.Contains(strings.Split(choices, ","), value), "one of its choices", "use "+words.Or(strings.Split(choices, ",")))
	case "anyOf":
		return memberFault(value, "one of its choices", "use "+words.Or(strings.Split(choices, ",")), func(member string) bool {
			return slices.Contains(strings.Split(choices, ","), member)
		})
	}
	return p.listFault(flag, value)
}

func booleanFault(flag catalog.Flag, value string) *fault {
	on, err := strconv.ParseBool(value)
	if flag.Name == "help" || flag.Name == "version" {
		return unless(err == nil && !on, "only false if the component is to run", "remove it")
	}
	f := unless(err == nil, "true or false", `write "true" or "false", in quotes`)
	if f != nil {
		f.mended = expect.MeantBool(strings.TrimSpace(value))
	}
	return f
}

func integerFault(kind, value string) *fault {
	var err error
	wanted := "a whole number from 0 up"
	switch kind {
	case "Level":
		_, err = strconv.ParseUint(value, 10, 31)
	case "uint32":
		_, err = strconv.ParseUint(value, 0, 32)
	case "uint", "uint64":
		_, err = strconv.ParseUint(value, 0, 64)
	case "int32":
		wanted = "a whole number"
		_, err = strconv.ParseInt(value, 0, 32)
	default:
		wanted = "a whole number"
		_, err = strconv.ParseInt(value, 0, 64)
	}
	if errors.Is(err, strconv.ErrRange) {
		return &fault{wanted: "a smaller number", remedy: "lower it: it does not fit the flag's type"}
	}
	return unless(err == nil, wanted, "write digits only, with no unit")
}

func durationFault(value string) *fault {
	if _, err := time.ParseDuration(value); err == nil {
		return nil
	}
	f := &fault{wanted: "a duration", remedy: "write numbers with the units h, m, s or ms, as in 1h30m"}
	digits, inDays := strings.CutSuffix(value, "d")
	if days, err := strconv.ParseUint(digits, 10, 16); inDays && err == nil {
		f.mended = strconv.FormatUint(24*days, 10) + "h"
	}
	return f
}

func (p program) isIP(value string) bool {
	if p.component == catalog.Kubelet {
		_, ok := model.ParseIP(value)
		return ok || value == ""
	}
	return net.ParseIP(strings.TrimSpace(value)) != nil || value == "" && catalog.EmptyIPFlag.In(p.release)
}
