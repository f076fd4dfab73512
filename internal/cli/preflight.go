package cli

import "github.com/spf13/cobra"

func preflightCommands() []*cobra.Command { return nil }
