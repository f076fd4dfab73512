package cli

import "github.com/spf13/cobra"

func editorCommands() []*cobra.Command { return nil }
