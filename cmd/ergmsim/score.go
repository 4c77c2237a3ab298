package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/fit"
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

// scoreRun is one call of score.
type scoreRun struct {
	*app
	input              networkFlags
	scored, reference  communityFlags
	detect             bool
	resolution         number
	graphs, seed       count
	scoreNames         []string
	plotNames          []string
	dir, savePartition string

	scores, plotted []community.Score
	network         network
	readings        []table.Section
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
			return lacking
		})
	}
	if r.scores = parse(slices.Concat(r.scoreNames, r.plotNames)); len(r.scores) == 0 {
		return cmp.Or(err, errors.New("--scores is empty: name at least one, as in --scores conductance"))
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
		if err := r.network.requireOneMode(path); err != nil {
			return err
		}
	}
	reference, err := r.read(r.reference)
	if err != nil {
		return err
	}
	seed, sampling := r.sampling()
	var files []output.File
	add := func(more ...output.File) error { // each is checked before the next long step
		if r.dir == "" {
			return nil
		}
		more = inFolder(r.dir, more)
		files = append(files, more...)
		return r.saver().Check(more...)
	}
	if sampling != nil {
		if err := add(table.Record(sampling...).File(samplingFile, 1)); err != nil {
			return err
		}
	}
	groups, err := r.communities(seed)
	if err != nil {
		return err
	}
	writeGroups := func(w io.Writer) error { return graphio.WriteCommunities(w, r.network.Labels, groups) }
	if r.savePartition != "" {
		files = append(files, output.File{Path: r.savePartition, Write: writeGroups})
	}
	if r.detect {
		if err := add(output.File{Path: "membership.csv", Write: writeGroups}); err != nil {
			return err
		}
	}
	result, err := r.evaluate(groups, reference)
	if err != nil {
		return err
	}
	if err := add(result.ScoreFiles(r.plotted, r.threads)...); err != nil {
		return err
	}
	if err := r.test(result, groups, seed); err != nil {
		return err
	}
	earlier := earlierSampling(r.dir)
	if err = add(result.TestFiles(r.threads)...); err == nil {
		err = r.save(files...)
	}
	if err == nil && earlier["graphs"] != "" && earlier["observables"] == "" {
		r.removeStale(r.dir, report.ScoreSampledNames, files)
	}
	if err != nil && r.graphs.value == 0 {
		return err
	}
	return r.showDespite(result.Views(r.dir, sampling...).Reading(r.readings...), err)
}

// sampling returns the seed, and the settings by which the random steps can be repeated.
func (r *scoreRun) sampling() (seed uint64, settings []table.Column) {
	if !r.isRandom() {
		return 0, nil
	}
	seed = seedFor(r.seed, r.dir)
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

// read returns the communities that the flags name, if any, among the nodes that were kept.
func (r *scoreRun) read(c communityFlags) (groups graphio.Communities, err error) {
	switch {
	case c.file != "":
		groups, err = r.readCommunityFile(c.flag, c.file, r.network.whole, c.options, r.input.options)
	case c.attribute != "":
		groups, err = r.network.whole.CommunitiesBy(c.attribute)
	}
	if err != nil || !c.given() {
		return groups, err
	}
	r.notes(groups.Notes)
	if r.network.kept != nil {
		if groups = groups.Restrict(r.network.kept); len(groups.Members) == 0 {
			return groups, fmt.Errorf("%s: no community has a node in the largest component", cmp.Or(c.file, c.attribute))
		}
	}
	r.readings = append(r.readings, communitySection(c.flag+"_input", groups, r.network.Graph.Nodes()))
	return groups, nil
}

func (r *scoreRun) communities(seed uint64) (groups graphio.Communities, err error) {
	if !r.detect {
		return r.read(r.scored)
	}
	move, stop := r.progress("finding communities")
	defer stop()
	groups.Members, err = community.Leiden(r.network.Graph, community.LeidenOptions{Resolution: r.resolution.value, Seed: seed, Threads: r.threads, Progress: move})
	for i := range groups.Members {
		groups.Names = append(groups.Names, strconv.Itoa(i))
	}
	return groups, err
}

func (r *scoreRun) evaluate(groups, reference graphio.Communities) (*report.Scores, error) {
	comparison, err := r.compare(groups, reference)
	if err != nil {
		return nil, err
	}
	move, stop := r.progress("scoring")
	result, err := community.Evaluate(r.network.Graph, groups.Members, community.Options{Scores: r.scores, Labels: reference.Members, Threads: r.threads, Progress: move})
	if stop(); err != nil {
		return nil, err
	}
	if result.Overlapping && slices.ContainsFunc(r.scores, func(s community.Score) bool { return s.OfPartition() && !s.AllowsOverlap() }) {
		r.note("note: the communities overlap, so the partition's scores that need each node in one are undefined")
	}
	scores := report.NewScores(groups.Names, r.scores, result, r.threads)
	scores.Comparison = comparison
	return scores, nil
}

// compare returns nil if there is no reference, and undefined values, with the reason, where communities overlap.
func (r *scoreRun) compare(groups, reference graphio.Communities) (*community.Comparison, error) {
	if !r.reference.given() {
		return nil, nil
	}
	c, err := community.Compare(r.network.Graph.Nodes(), groups.Members, reference.Members, r.threads)
	if overlap, ok := errors.AsType[*community.OverlapError](err); ok {
		names, source := groups.Names, r.scored.file
		if overlap.Reference {
			names, source = reference.Names, r.reference.file
		}
		err = fmt.Errorf("%s has node %q in both %q and %q, and a comparison needs each node in one community",
			source, r.network.Labels.Label(overlap.Node), names[overlap.Communities[0]], names[overlap.Communities[1]])
		if !overlap.Reference {
			r.notes([]string{err.Error() + ", so NMI, AMI and ARI are undefined"})
			return &community.Comparison{NMI: math.NaN(), AMI: math.NaN(), ARI: math.NaN()}, nil
		}
	}
	if err == nil && c.OnlyListed+c.OnlyReference > 0 {
		r.notes([]string{fmt.Sprintf("compared the %d nodes that both have; left out %d of the scored communities and %d of %s",
			c.Nodes, c.OnlyListed, c.OnlyReference, cmp.Or(r.reference.file, r.reference.attribute))})
	}
	return &c, err
}

// test sets the communities against graphs with the same degrees, if any were asked for.
func (r *scoreRun) test(result *report.Scores, groups graphio.Communities, seed uint64) error {
	if r.graphs.value == 0 {
		return nil
	}
	move, stop := r.progress("testing against swaps")
	defer stop()
	sampling := fit.Sampling{Graphs: int(r.graphs.value), Seed: seed, Threads: r.threads, Progress: move}
	if r.detect {
		test, err := fit.CompareModularity(r.network.Graph, groups.Members, r.resolution.value, sampling)
		result.Modularity = &test
		return err
	}
	tests, err := fit.CompareCommunities(r.network.Graph, groups.Members, sampling)
	result.Modularity, result.Given = &tests.Modularity, &tests
	return err
}
