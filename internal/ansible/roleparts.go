package ansible

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubespray"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/role"
)

// The role's parts run on the hosts. Only its action plugin calls them, so they have no page and no plugin of their own.
const (
	checkPart   = "role_check"
	networkPart = "role_network"
)

func roleParts() []Module { return []Module{checkPartModule(), networkPartModule()} }

// checkPartModule is the preflight module, with the orders of the role.
func checkPartModule() Module {
	var part role.Part
	var fresh map[string]string
	m := preflightModule(func(options preflight.Options, _ bool) (Result, error) {
		var visit kubespray.Visit
		outcome, extras, err := part.Check(visit.Options(options, fresh))
		if err != nil {
			return Result{}, err
		}
		visit.Conclude(outcome)
		result := preflightResult(outcome, true)
		result.Data = struct {
			*preflight.Report
			role.Extras
		}{outcome, extras}
		return result, nil
	})
	operation := &m.Options[slices.IndexFunc(m.Options, func(o Option) bool { return o.Name == "operation" })]
	operation.Choices = append(operation.Choices, role.Upgrade)
	m.Name, m.Options = checkPart, append(m.Options, Option{Name: "orders", Into: &part}, Option{Name: "fresh_files", Into: &fresh})
	return m
}

func networkPartModule() Module {
	var orders role.Orders
	return Module{
		Name:    networkPart,
		Options: []Option{{Name: "orders", Into: &orders}},
		Run: func(Task) (Result, error) {
			reply, err := orders.Obey()
			return Result{Data: reply}, err
		},
	}
}
