package slurm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ID names a job.
type ID struct {
	Number  string
	Cluster string // "" for the local one
}

func (id ID) String() string {
	if id.Cluster == "" {
		return id.Number
	}
	return id.Number + " on cluster " + id.Cluster
}

// Selector returns the options with which squeue finds the job.
func (id ID) Selector() string {
	if id.Cluster == "" {
		return "-j " + id.Number
	}
	return "-M " + id.Cluster + " -j " + id.Number
}

// sbatch takes any unambiguous start of a long option, and short ones in a bundle, as in -vQ.
var (
	ownOption   = regexp.MustCompile(`^(--(ar|arr|arra|array|wr|wra|wrap|wait)(=|$)|-[HOQsv]*[aW])`)
	quietOption = regexp.MustCompile(`^--qu(i|ie|iet)?$`)
	switches    = regexp.MustCompile(`^-[HOQsv]+`)
)

// ownVariables would make an array of the finishing job, or wait for the shards before it is queued.
var ownVariables = []string{"SBATCH_ARRAY_INX", "SBATCH_WAIT"}

// screen refuses the options that ergmsim sets itself. It drops --quiet, which
// would hide the job's id; nothing else of what sbatch prints is shown anyway.
func screen(options []string) (kept []string, err error) {
	for _, option := range options {
		if ownOption.MatchString(option) {
			name, _, _ := strings.Cut(option, "=")
			return nil, fmt.Errorf("ergmsim sets the sbatch option %s itself: use --shards, --max-running or --wait", name)
		}
		loud := switches.ReplaceAllStringFunc(option, func(bundle string) string { return strings.ReplaceAll(bundle, "Q", "") })
		if loud != "-" && !quietOption.MatchString(option) {
			kept = append(kept, loud)
		}
	}
	return kept, nil
}

// idLine is the form of --parsable, or the usual one, which a site's wrapper may print among other lines.
var idLine = regexp.MustCompile(`(?m)^(?:Submitted batch job )?(\d+)(?:(?:;| on cluster )(\S+))?\s*$`)

// sbatch returns the job's id. A job that was queued is no error, whatever became of it.
func sbatch(ctx context.Context, args []string) (ID, error) {
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, "sbatch", args...)
	command.Stderr, command.WaitDelay = &messages, 100*time.Millisecond
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(ownVariables, name)
	})
	printed, err := command.Output()
	if lines := idLine.FindAllStringSubmatch(string(printed), -1); lines != nil {
		last := lines[len(lines)-1]
		return ID{last[1], last[2]}, nil
	}
	said, ending := strings.Join(strings.Fields(messages.String()+" "+string(printed)), " "), "exit status 0"
	if err != nil {
		ending = err.Error()
	}
	// Even a failure may have queued it: the controller's answer can time out.
	return ID{}, fmt.Errorf("sbatch named no job (%s): %s; one may be queued all the same, so look at squeue before you submit again",
		ending, cmp.Or(said, "it printed nothing"))
}
