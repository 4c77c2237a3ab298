package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/spf13/cobra"
)

// scoreRun is one call of score.
type scoreRun struct {
	*app
	options            graphio.Options
	file               string
	fileOptions        graphio.CommunityOptions
	detect             bool
	resolution         number
	seed               count
	scores, plotted    []string
	dir, savePartition string
}

func (a *app) score() *cobra.Command {
	r := &scoreRun{app: a, resolution: number{value: 1}}
	command := &cobra.Command{
		Use:   "score GRAPH (--communities FILE | --attribute NAME | --detect)",
		Short: "Score communities by CDlib's fitness functions",
		Long: `Score the communities of a graph by the 25 fitness functions of CDlib's table: a row for each
community, a summary of each score, and the scores of the whole partition. --format csv prints
the first of these; -o writes all three.`,
		Example: `  ergmsim score graph.txt --detect --seed 1 --save-partition groups.csv
  ergmsim score graph.txt --communities groups.csv --scores conductance,size --plot size -o scores`,
		Args: arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error { return r.run(command, args[0]) },
	}
	registerGraphFlags(command, &r.options)
	flags := command.Flags()
	flags.StringVar(&r.file, "communities", "", "read the communities from this `file`")
	registerCommunityFlags(command, "communities", &r.fileOptions)
	flags.StringVar(&r.options.Attribute, "attribute", "", "take the communities from the node attribute of this `name`, in GML or GraphML")
	flags.BoolVar(&r.detect, "detect", false, "find the communities by Leiden's method")
	flags.Var(&r.resolution, "resolution", "with --detect: more gives smaller communities")
	flags.Var(&r.seed, "seed", "with --detect: the seed (default: pick one, and print it)")
	flags.StringVar(&r.savePartition, "save-partition", "", "write the communities to this CSV `file`")
	flags.StringSliceVar(&r.scores, "scores", []string{"all"}, "compute only these `scores`")
	flags.StringSliceVar(&r.plotted, "plot", nil, "with -o: plot the distribution of these `scores`")
	flags.StringVarP(&r.dir, "output", "o", "", "write the tables and plots to this `folder`")
	return command
}

// checkFlags returns the scores to compute and to plot.
func (r *scoreRun) checkFlags(command *cobra.Command) (scores, plotted []community.Score, err error) {
	sources := 0
	for _, source := range []struct {
		given   bool
		missing string
		flags   []string
	}{
		{r.file != "", "--communities", communityFlagNames("communities")},
		{r.detect, "--detect", []string{"resolution", "seed"}},
		{r.options.Attribute != "", "", nil},
	} {
		if source.given {
			sources++
		} else {
			err = cmp.Or(err, needs(command, source.missing, source.flags...))
		}
	}
	if sources != 1 {
		return nil, nil, errors.New("give exactly one of --communities FILE, --attribute NAME and --detect")
	}
	if r.dir == "" {
		err = cmp.Or(err, needs(command, "-o, a folder for the plots", "plot"))
	}
	plotted, plotErr := config.ParseScores(r.plotted)
	for _, score := range plotted {
		if !score.OfCommunity() && slices.Contains(r.plotted, string(score)) {
			plotErr = fmt.Errorf("--plot %s: that is one number for the whole partition, so it has no distribution", score)
		}
	}
	plotted = slices.DeleteFunc(plotted, func(s community.Score) bool { return !s.OfCommunity() })
	scores, scoreErr := config.ParseScores(slices.Concat(r.scores, r.plotted))
	if scores == nil && scoreErr == nil {
		scoreErr = errors.New("--scores is empty: name at least one, as in --scores conductance")
	}
	return scores, plotted, cmp.Or(err, scoreErr, plotErr, community.LeidenOptions{Resolution: r.resolution.value}.Validate())
}

func (r *scoreRun) run(command *cobra.Command, path string) error {
	scores, plotted, err := r.checkFlags(command)
	if err != nil {
		return err
	}
	network, err := r.readGraph(path, r.options)
	if err != nil {
		return err
	}
	seed := r.seed.seed()
	groups, err := r.communities(network, seed)
	if err != nil {
		return err
	}
	r.notes(groups.Notes)
	move, stop := r.progress("scoring")
	result, err := community.Evaluate(network.Graph, groups.Members, community.Options{Scores: scores, Threads: r.threads, Progress: move})
	if stop(); err != nil {
		return err
	}
	if result.Overlapping && slices.ContainsFunc(scores, community.Score.OfPartition) {
		r.note("note: the communities overlap, so of the partition's scores only link_modularity is defined; the others need each node in at most one")
	}
	tables := report.NewScores(groups.Names, scores, result, r.threads)
	var files []output.File
	if r.dir != "" {
		files = inFolder(r.dir, tables.Files(plotted, r.threads))
	}
	if r.savePartition != "" {
		files = append(files, output.File{Path: r.savePartition, Write: func(w io.Writer) error { return graphio.WriteCommunities(w, network.Labels, groups) }})
	}
	if err := r.saver().Save(files...); err != nil {
		return err
	}
	if r.detect {
		return r.print(tables.Report(table.Int("seed", int64(seed))))
	}
	return r.print(tables.Report())
}

func (r *scoreRun) communities(network *graphio.Network, seed uint64) (groups graphio.Communities, err error) {
	switch {
	case r.file != "":
		return r.readCommunities(r.file, network, r.fileOptions, r.options)
	case !r.detect:
		return network.Communities()
	case !r.seed.given:
		r.note("seed %d", seed)
	}
	_, stop := r.progress("finding communities")
	defer stop()
	groups.Members, err = community.Leiden(network.Graph, community.LeidenOptions{Resolution: r.resolution.value, Seed: seed, Threads: r.threads})
	for i := range groups.Members {
		groups.Names = append(groups.Names, strconv.Itoa(i))
	}
	return groups, err
}
