package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagRule says that some flags only make sense if something is met.
type flagRule struct {
	met     bool
	missing string
	flags   []string
}

// checkRules returns an error for the first flag that was given against its rule.
func checkRules(command *cobra.Command, rules []flagRule) (err error) {
	for _, rule := range rules {
		if !rule.met {
			err = cmp.Or(err, needs(command, rule.missing, rule.flags...))
		}
	}
	return err
}

// flagsAdded returns the names of the flags that register adds to the command.
func flagsAdded(command *cobra.Command, register func()) []string {
	all := func() (names []string) {
		command.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		return names
	}
	before := all()
	register()
	return slices.DeleteFunc(all(), func(name string) bool { return slices.Contains(before, name) })
}
