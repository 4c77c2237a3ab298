package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/spf13/cobra"
)

// communityFlags name communities that are known beforehand, in a file or by an attribute of the nodes.
type communityFlags struct {
	flag            string // that names the file
	file, attribute string
	options         graphio.CommunityOptions
}

func (c communityFlags) given() bool { return c.file != "" || c.attribute != "" }

const scoreSettings settingsFile = "seed.csv"

// scoreRun is one call of score.
type scoreRun struct {
	*app
	input              networkFlags
	scored, reference  communityFlags
	detect             bool
	resolution         number
	graphs, seed       count
	scoreNames         []string
	leftOut            []string
	plotNames          []string
	dir, savePartition string

	scores, plotted []community.Score
	network         network
	readings        []table.Section
	files           []output.File
}

func (a *app) score() *cobra.Command {
	r := &scoreRun{
		app: a, resolution: number{value: 1}, graphs: count{most: maxNullGraphs},
		scored: communityFlags{flag: "communities"}, reference: communityFlags{flag: "compare"},
	}
	command := &cobra.Command{
		Use:   "score GRAPH (--communities FILE | --attribute NAME | --detect)",
		Short: "Find or score communities, and hold them against chance or against known ones",
		Long: `Score the communities of a graph by CDlib's fitness functions: a row for each community, a
summary of each score, and the scores of the whole partition. --format csv prints the first of
these; -o writes all three.

--graphs tests them against graphs with exactly the same degrees. With --detect, each of those
is searched in the same way. Given communities stay as they are, so that is no test of
communities that were found in this graph.`,
		Example: `  ergmsim score graph.txt --detect --seed 1 --save-partition groups.csv
  ergmsim score graph.txt --communities groups.csv --scores conductance,size --plot size -o scores
  ergmsim score graph.txt --detect --seed 2 --graphs 39 --compare groups.csv`,
		Args: arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error { return r.run(command, args[0]) },
	}
	r.input.register(command)
	flags := command.Flags()
	flags.StringVar(&r.scored.file, "communities", "", "read the communities from this `file`")
	flags.StringVar(&r.scored.attribute, "attribute", "", "take the communities from the node attribute of this `name`")
	registerCommunityFlags(command, r.scored.flag, &r.scored.options)
	flags.StringVar(&r.reference.file, "compare", "", "give NMI, AMI, ARI and purity against the communities in this `file`")
	flags.StringVar(&r.reference.attribute, "compare-attribute", "", "the same against the node attribute of this `name`")
	registerCommunityFlags(command, r.reference.flag, &r.reference.options)
	flags.BoolVar(&r.detect, "detect", false, "find the communities by Leiden's method")
	flags.Var(&r.resolution, "resolution", "with --detect: more gives smaller communities")
	flags.Var(&r.graphs, "graphs", "test against so many graphs with the same degrees; a verdict needs 39")
	flags.Var(&r.seed, "seed", "seed of --detect and --graphs (default: that of the folder, or pick one and print it)")
	flags.StringVar(&r.savePartition, "save-partition", "", "write the communities to this CSV `file`")
	flags.StringSliceVar(&r.scoreNames, "scores", []string{"all"}, "compute only these `scores`")
	flags.StringSliceVar(&r.leftOut, "without", nil, "leave out these `scores`, such as the costly avg_distance")
	flags.StringSliceVar(&r.plotNames, "plot", nil, "with -o: plot the distribution of these `scores`")
	flags.StringVarP(&r.dir, "output", "o", "", "write the tables and plots to this `folder`")
	return command
}

func (r *scoreRun) checkFlags(command *cobra.Command) (err error) {
	if len(slices.DeleteFunc([]bool{r.scored.file != "", r.scored.attribute != "", r.detect}, func(given bool) bool { return !given })) != 1 {
		return errors.New("give exactly one of --communities FILE, --attribute NAME and --detect")
	}
	if r.reference.file != "" && r.reference.attribute != "" {
		return errors.New("give only one of --compare FILE and --compare-attribute NAME")
	}
	err = checkRules(command, []flagRule{
		{r.scored.file != "", "--communities", communityFlagNames(r.scored.flag)},
		{r.reference.file != "", "--compare", communityFlagNames(r.reference.flag)},
		{r.detect, "--detect", []string{"resolution"}},
		{r.isRandom(), "--detect or --graphs", []string{"seed"}},
		{r.dir != "", "-o, a folder for the plots", []string{"plot"}},
	})
	return cmp.Or(err, r.chooseScores(), community.LeidenOptions{Resolution: r.resolution.value}.Validate())
}

func (r *scoreRun) isRandom() bool { return r.detect || r.graphs.value > 0 }

func (r *scoreRun) chooseScores() (err error) {
	leftOut, err := config.ParseScores(r.leftOut)
	parse := func(names []string) []community.Score {
		scores, failure := config.ParseScores(names)
		if err = cmp.Or(err, failure); slices.Contains(names, "all") {
			scores = community.KnownScores()
		}
		return slices.DeleteFunc(scores, func(score community.Score) bool {
			lacking := score.NeedsLabels() && !r.reference.given()
			if lacking && slices.Contains(names, string(score)) {
				err = cmp.Or(err, fmt.Errorf("%s needs known communities: give --compare FILE or --compare-attribute NAME", score))
			}
			return lacking || slices.Contains(leftOut, score)
		})
	}
	if r.scores = parse(slices.Concat(r.scoreNames, r.plotNames)); len(r.scores) == 0 {
		return cmp.Or(err, errors.New("no score is left: name at least one, as in --scores conductance"))
	}
	for _, score := range parse(r.plotNames) {
		if score.OfCommunity() {
			r.plotted = append(r.plotted, score)
		} else if slices.Contains(r.plotNames, string(score)) {
			return fmt.Errorf("--plot %s: that is one number for the whole partition, so it has no distribution", score)
		}
	}
	return err
}

func (r *scoreRun) run(command *cobra.Command, path string) error {
	err := cmp.Or(r.checkFlags(command), r.settle(paths{[]string{path, r.scored.file, r.reference.file}, []string{r.savePartition}, []string{r.dir}}))
	if err = cmp.Or(err, r.spareIn(r.dir, "communities.csv", "summary.csv", "partition.csv")); err != nil {
		return err
	}
	r.input.options.Attributes = []string{r.scored.attribute, r.reference.attribute}
	if r.network, err = r.readNetwork(path, r.input); err != nil {
		return err
	}
	if r.readings = []table.Section{r.network.section()}; r.graphs.value > 0 {
		err = r.network.requireOneMode(path)
	}
	seed, settings := r.sampling()
	if settings != nil {
		err = cmp.Or(err, r.keep(r.inDir(scoreSettings.file(settings...))...))
	}
	if err != nil {
		return err
	}
	result, err := r.compute(seed)
	if err != nil {
		return err
	}
	earlier, files := scoreSettings.earlier(r.dir), append(r.files, r.inDir(result.TestFiles(r.threads)...)...)
	if err = r.save(files...); err != nil && r.graphs.value == 0 {
		return err
	} else if err == nil && earlier["graphs"] != "" {
		r.removeStale(r.dir, report.ScoreSampledNames, files)
	}
	return r.showDespite(result.Views(r.dir, settings...).Reading(r.readings...), err)
}

// inDir returns the files in the folder of -o, and none without one.
func (r *scoreRun) inDir(files ...output.File) []output.File {
	if r.dir == "" {
		return nil
	}
	return inFolder(r.dir, files)
}

// keep adds files to be saved at the end. One that would be refused then is refused now, before the next long step.
func (r *scoreRun) keep(files ...output.File) error {
	r.files = append(r.files, files...)
	return r.saver().Check(files...)
}

func (r *scoreRun) compute(seed uint64) (*report.Scores, error) {
	groups, reference, err := r.readKnown()
	if err == nil && r.detect {
		groups, err = r.find(seed)
	}
	if err != nil {
		return nil, err
	}
	write := func(w io.Writer) error { return graphio.WriteCommunities(w, r.network.Labels, groups) }
	if r.savePartition != "" {
		err = r.keep(output.File{Path: r.savePartition, Write: write})
	}
	if r.detect {
		err = cmp.Or(err, r.keep(r.inDir(output.File{Path: "membership.csv", Write: write})...))
	}
	if err != nil {
		return nil, err
	}
	result, err := r.evaluate(groups, reference)
	if err != nil {
		return nil, err
	}
	if err := r.keep(r.inDir(result.ScoreFiles(r.plotted, r.threads)...)...); err != nil {
		return nil, err
	}
	return result, r.test(result, groups, seed)
}

// sampling returns the seed, and the settings by which the random steps can be repeated.
func (r *scoreRun) sampling() (seed uint64, settings []table.Column) {
	if !r.isRandom() {
		return 0, nil
	}
	seed = scoreSettings.seed(r.seed, r.dir)
	if settings = []table.Column{table.Int("seed", int64(seed))}; r.detect {
		settings = append(settings, table.Float("resolution", r.resolution.value))
	}
	if r.graphs.value > 0 {
		settings = append(settings, table.Int("graphs", r.graphs.value))
	}
	if !r.seed.given && r.format == table.CSV && r.dir == "" {
		r.note("seed %d", seed)
	}
	return seed, settings
}
