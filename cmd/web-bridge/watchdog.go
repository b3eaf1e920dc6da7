package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/web-bridge/internal/browser/process"
)

// watchdogCommand is what a hub starts beside its own browser.
func watchdogCommand() *cobra.Command {
	return &cobra.Command{
		Use:    process.WatchdogCommand + " PID FOLDER",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		// It reads no settings, so none in the environment can stop it.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE:             func(_ *cobra.Command, args []string) error { return process.Watch(os.Stdin, args[0], args[1]) },
	}
}
