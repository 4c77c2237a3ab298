package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the command on the PATH of the tests.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ergmsim": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "configs"), os.DirFS("../../configs"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"refuses": refuses, "near": near},
	})
}

var noteLines = regexp.MustCompile(`(?m)^note: .*\n`)

// refuses MESSAGE ARGS... expects status 2, one line beside the notes that holds the message, and no result.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("ergmsim", args[1:]...)
	if message := noteLines.ReplaceAllString(ts.ReadFile("stderr"), ""); err == nil || err.Error() != "exit status 2" || !strings.Contains(message, args[0]) ||
		strings.Count(message, "\n") != 1 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want status 2 and one line with %q; got %v", args[0], err)
	}
}

// near PATH VALUE compares the JSON on standard output, at a dotted path, with a number to 1e-9, or with null.
func near(ts *testscript.TestScript, _ bool, args []string) {
	node := json.RawMessage(ts.ReadFile("stdout"))
	for key := range strings.SplitSeq(args[0], ".") {
		var list []json.RawMessage
		var object map[string]json.RawMessage
		if index, err := strconv.Atoi(key); err == nil {
			ts.Check(json.Unmarshal(node, &list))
			node = list[index]
		} else {
			ts.Check(json.Unmarshal(node, &object))
			node = object[key]
		}
	}
	values := testkit.Row{"got": string(node), "want": args[1]}
	if string(node) != args[1] && !(math.Abs(values.Float("got")/values.Float("want")-1) < 1e-9) {
		ts.Fatalf("%s is %s, want %s", args[0], node, args[1])
	}
}

// call runs the command in this process.
func call(t *testing.T, args ...string) (stdout, stderr string, status int) {
	var out, notes bytes.Buffer
	status = run(t.Context(), args, strings.NewReader(""), &out, &notes)
	return out.String(), notes.String(), status
}

// succeed is call for a command that must work.
func succeed(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, status := call(t, args...)
	if status != statusOK {
		t.Fatalf("%q: status %d\n%s%s", args, status, stdout, stderr)
	}
	return stdout, stderr
}

func csvOf(t *testing.T, args ...string) []testkit.Row {
	t.Helper()
	stdout, _ := succeed(t, append(args, "--format", "csv")...)
	return testkit.ParseCSV(t, []byte(stdout))
}

// writeConfig puts text in a new folder, and returns its path.
func writeConfig(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "c.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// sameFiles compares files of two folders, byte for byte.
func sameFiles(t *testing.T, a, b string, names ...string) {
	t.Helper()
	for _, name := range names {
		if !bytes.Equal(testkit.Must(os.ReadFile(filepath.Join(a, name))), testkit.Must(os.ReadFile(filepath.Join(b, name)))) {
			t.Errorf("%s differs between %s and %s", name, a, b)
		}
	}
}
