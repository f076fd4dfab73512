package rule

import "github.com/kubeadm-lint/kubeadm-lint/internal/model"

// Context is what a pass knows beyond its file, when all of a node's files are linted together.
type Context struct {
	// ApplyPatches is set for kubeadm's file. It turns the view of the text into one of what will run.
	ApplyPatches func(*model.View) *model.View
	// Cluster is kubeadm's file: before the patches for a patch, and after them for a component's file.
	Cluster *model.View
	// IsInit tells that the cluster has yet to be made.
	IsInit bool
	// Has tells whether the node has a directory, and is nil if that is not known.
	Has func(dir string) bool
	// Opener is the static pod that reads a component's file, and Kind what it takes the file for, if its flag tells.
	Opener *model.CommandLine
	Kind   string
}

// Opener returns the command line of the program that reads the file, or nil if that is not known.
func (p *Pass) Opener() *model.CommandLine {
	if p.Context == nil {
		return nil
	}
	return p.Context.Opener
}
