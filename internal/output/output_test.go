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
