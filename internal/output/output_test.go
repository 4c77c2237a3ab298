package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestFilesAppearWholeOrNotAtAll(t *testing.T) {
	s := Saver{Dir: t.TempDir()}
	expect := func(want string) {
		t.Helper()
		if got := string(testkit.Must(os.ReadFile(filepath.Join(s.Dir, "a")))); got != want || len(testkit.Must(os.ReadDir(s.Dir))) != 1 {
			t.Fatalf("the file holds %q, want %q and no other file", got, want)
		}
	}
	for range 2 {
		if err := s.Save(Bytes("a", []byte("first"))); err != nil {
			t.Fatal(err)
		}
	}
	for _, other := range []string{"", "firs", "first!", "First"} {
		files := []File{Bytes("b", nil), Bytes("a", []byte(other))}
		if !errors.Is(s.Save(files...), ErrExists) || !errors.Is(s.Check(files...), ErrExists) {
			t.Errorf("%q was not refused", other)
		}
		expect("first")
	}
	s.Force = true
	broken := File{"b", func(io.Writer) error { return io.ErrShortWrite }}
	if err := s.Save(Bytes("a", []byte("second")), broken); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("error %v", err)
	}
	expect("first")
	if err := s.Save(Bytes("a", []byte("second"))); err != nil {
		t.Fatal(err)
	}
	expect("second")
}

// Windows replaces no file that is open, so Save has to outwait a brief reader.
func TestFileThatIsBeingReadIsReplaced(t *testing.T) {
	s := Saver{Dir: t.TempDir(), Force: true}
	if err := s.Save(Bytes("a", []byte("first"))); err != nil {
		t.Fatal(err)
	}
	reader := testkit.Must(os.Open(filepath.Join(s.Dir, "a")))
	time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() })
	if err := s.Save(Bytes("a", []byte("second"))); err != nil {
		t.Fatal(err)
	}
	if got := string(testkit.Must(os.ReadFile(reader.Name()))); got != "second" {
		t.Errorf("the file holds %q", got)
	}
}

func TestInputIsSparedUnderAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("in", []byte("mine"), 0o666), os.Link("in", "hard")); err != nil {
		t.Fatal(err)
	}
	names := []string{"in", "./in", "new/../in", "hard", testkit.Must(filepath.Abs("in"))}
	if errors.Join(os.Symlink("in", "soft"), os.Symlink(".", "here")) == nil { // Windows needs a privilege
		names = append(names, "soft", "here/in")
	}
	for _, input := range []string{"in", names[len(names)-1]} {
		for _, name := range names {
			s, files := Saver{Force: true, Inputs: []string{"absent", input}}, []File{Bytes("other", nil), Bytes(name, nil)}
			if !errors.Is(s.Check(files...), ErrInput) || !errors.Is(s.Save(files...), ErrInput) {
				t.Errorf("%s was not known for %s", name, input)
			}
		}
	}
	if _, err := os.Stat("other"); err == nil || string(testkit.Must(os.ReadFile("in"))) != "mine" {
		t.Error("something was written")
	}
}

func TestReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	for _, mode := range []os.FileMode{0o600, 0o666, 0o751} {
		if err := errors.Join(os.WriteFile(path, nil, 0o666), os.Chmod(path, mode)); err != nil {
			t.Fatal(err)
		}
		want := testkit.Must(os.Stat(path)).Mode()
		if err := (Saver{Force: true}).Save(Bytes(path, []byte("new"))); err != nil {
			t.Fatal(err)
		}
		if got := testkit.Must(os.Stat(path)); got.Mode() != want || got.Size() != 3 {
			t.Errorf("%d bytes with mode %v, want 3 with %v", got.Size(), got.Mode(), want)
		}
	}
}
