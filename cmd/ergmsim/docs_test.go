package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

var (
	root      = testkit.Must(filepath.Abs("../.."))
	codeBlock = regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```")
	savedAs   = regexp.MustCompile(`^# (\S+\.\w+)\r?\n`)
	link      = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

// enterCheckout moves to a new folder that holds the configs and the manual's data, as a checkout does.
func enterCheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, folder := range []string{"configs", "docs/data"} {
		if err := os.CopyFS(folder, os.DirFS(filepath.Join(root, folder))); err != nil {
			t.Fatal(err)
		}
	}
}

// runLines runs those lines that call ergmsim, and returns all that they print.
func runLines(t *testing.T, text string) (all string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(strings.Replace(line, "go run ./cmd/", "", 1), " #")
		if words := strings.Fields(line); len(words) > 1 && words[0] == "ergmsim" {
			stdout, stderr := succeed(t, words[1:]...)
			all += stdout + stderr
		}
	}
	return all
}

// On each page, a TOML block that names itself is saved, shell blocks are run,
// and the lines of an output block must be among what the last of those printed.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("the default check takes half a minute")
	}
	for _, page := range append(testkit.Must(filepath.Glob(filepath.Join(root, "docs", "*.md"))), filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			enterCheckout(t)
			text, printed := string(testkit.Must(os.ReadFile(page))), ""
			for _, target := range link.FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
					t.Error(err)
				}
			}
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				switch name := savedAs.FindStringSubmatch(block[2]); {
				case block[1] == "toml" && name != nil:
					if err := os.WriteFile(name[1], []byte(block[2]), 0o666); err != nil {
						t.Fatal(err)
					}
				case block[1] == "sh":
					printed = runLines(t, block[2])
				case block[1] == "output":
					for line := range strings.Lines(block[2]) {
						if !strings.Contains(printed, strings.TrimSpace(line)) {
							t.Errorf("the page has %q, and the commands print\n%s", line, printed)
						}
					}
				}
			}
		})
	}
}

func TestHelpExamples(t *testing.T) {
	enterCheckout(t)
	commands := new(app).root()
	for _, name := range []string{"figures", "eval", "sweep", "sample", "measure", "check", "score", "fit"} {
		command, _, _ := commands.Find([]string{name})
		if help, _ := succeed(t, name, "--help"); !strings.Contains(help, command.Example) || runLines(t, command.Example) == "" {
			t.Errorf("%s has no example in its help", name)
		}
	}
}
