package main

import (
	"github.com/ergmsim/ergmsim/study"
	"github.com/spf13/cobra"
)

const resumeHelp = `

Finished work is saved in the folder as it comes. The same command goes on where it
stopped. With more graphs, points or observables in the config, it computes only what is
missing. Options after -- go to sbatch.`

func (a *app) sweep() *cobra.Command {
	return a.studyCommand(&cobra.Command{
		Use:   "sweep CONFIG -o DIR",
		Short: "Compute a grid of points from a TOML file, with its plots",
		Long:  "Compute a grid of points from a TOML file, and write results.csv and the config's plots." + resumeHelp,
		Example: `  ergmsim sweep configs/fig5.toml -o run
  ergmsim sweep configs/sampled.toml -o long --shard 1/4
  ergmsim sweep configs/sampled.toml -o long --slurm --shards 50 --dry-run -- --time=2:00:00`,
		Args: arguments(1, 1),
	}, "", study.KindSweep)
}

func (a *app) check() *cobra.Command {
	return a.studyCommand(&cobra.Command{
		Use:   "check [CONFIG] -o DIR",
		Short: "Test the theory against sampled graphs",
		Long: `Test kappa, C1, C2 and c(energy) against sampled graphs, and write a verdict for each to
check.csv. Without a config it checks the paper's four values of mu. The exit status is 1
if a row disagrees with exact theory.` + resumeHelp,
		Example: "  ergmsim check configs/sampled.toml -o checked",
		Args:    arguments(0, 1),
	}, "check", study.KindCheck)
}
