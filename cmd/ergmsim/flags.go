package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// number is a flag for a real number.
type number struct {
	value float64
	given bool
}

func (n *number) Set(text string) (err error) {
	n.value, err = config.ParseNumber(text)
	n.given = true
	return err
}

func (n *number) String() string { return table.FormatFloat(n.value) }
func (n *number) Type() string   { return "number" }

// numberList is a flag for numbers between commas.
type numberList []float64

func (l *numberList) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		value, err := config.ParseNumber(item)
		if err != nil {
			return err
		}
		*l = append(*l, value)
	}
	return nil
}

func (l *numberList) String() string { return "" }
func (l *numberList) Type() string   { return "A,B,..." }

// count is a flag for a whole number from least to most; a most of 0 is no bound.
type count struct {
	value, least, most int64
	given              bool
}

func (c *count) Set(text string) (err error) {
	c.value, err = config.ParseCount(text)
	c.given = true
	switch {
	case err == nil && c.value < c.least:
		return fmt.Errorf("it must be at least %d", c.least)
	case err == nil && c.most > 0 && c.value > c.most:
		return fmt.Errorf("it must be at most %d", c.most)
	}
	return err
}

func (c *count) String() string { return strconv.FormatInt(c.value, 10) }
func (c *count) Type() string   { return "count" }

// seed returns the flag's value, or a fresh seed if there is none.
func (c *count) seed() uint64 {
	if c.given {
		return uint64(c.value)
	}
	return pickSeed()
}

// explainFlag adds the near flag to the error for an unknown one.
func explainFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if args := command.Flags().Args(); !command.HasParent() && len(args) > 0 {
		return command.RunE(command, args) // the fault is a mistyped command, not its flags
	}
	var known []string
	command.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	return fmt.Errorf("%w; %s", err, suggest.Near("--"+unknown.GetSpecifiedName(), known))
}

// arguments checks the number of arguments, and shows the usage line if it is wrong.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if dash := command.ArgsLenAtDash(); dash >= 0 && command.Flags().Lookup("slurm") != nil {
			args = args[:dash]
		}
		switch {
		case len(args) < least:
			return fmt.Errorf("a file is missing; the form is: %s", command.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; the form is: %s", args[most], command.UseLine())
		}
		return nil
	}
}

// needs returns an error for the first of the flags that was given, as it only makes sense with something that was not.
func needs(command *cobra.Command, missing string, flags ...string) error {
	for _, name := range flags {
		if command.Flags().Changed(name) {
			return fmt.Errorf("--%s needs %s", name, missing)
		}
	}
	return nil
}
