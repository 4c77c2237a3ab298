// Command release builds the archives for Linux, macOS and Windows, on amd64 and arm64.
// From the project's root: go run ./internal/release VERSION DIR
package main

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ergmsim/ergmsim/internal/output"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./internal/release VERSION DIR")
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			if err := build(os.Args[1], os.Args[2], system, processor); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func build(version, dir, system, processor string) error {
	stage, err := os.MkdirTemp("", "ergmsim-release")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name := fmt.Sprintf("ergmsim-%s-%s-%s", version, system, processor)
	root := filepath.Join(stage, name)
	runGo := func(args ...string) ([]byte, error) {
		command := exec.CommandContext(context.Background(), "go", append(args, "./cmd/ergmsim")...)
		command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), os.Stderr
		return command.Output()
	}
	if _, err := runGo("build", "-trimpath", "-ldflags", "-s -w -X main.release="+version, "-o", root+string(filepath.Separator)); err != nil {
		return err
	}
	modules, err := runGo("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}")
	if err != nil {
		return err
	}
	err = copyMatches(root, ".", "*.md", "docs/*.md", "docs/images/*", "configs/*.toml")
	for line := range strings.Lines(string(modules)) {
		if path, source, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			err = cmp.Or(err, copyMatches(filepath.Join(root, "licenses", path), source, "LICEN[CS]E*", "COPYING*", "NOTICE*", "*-LICENSE*"))
		}
	}
	if err != nil {
		return err
	}
	archive := output.File{Path: name + ".tar.gz", Write: func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		files := tar.NewWriter(packer)
		return cmp.Or(files.AddFS(os.DirFS(stage)), files.Close(), packer.Close())
	}}
	if system == "windows" {
		archive = output.File{Path: name + ".zip", Write: func(w io.Writer) error {
			files := zip.NewWriter(w)
			return cmp.Or(files.AddFS(os.DirFS(stage)), files.Close())
		}}
	}
	fmt.Println(filepath.Join(dir, archive.Path))
	return output.Saver{Dir: dir, Force: true}.Save(archive)
}

// copyMatches copies the files that match the patterns from one folder to another.
func copyMatches(to, from string, patterns ...string) error {
	var files []output.File
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(from), pattern) // the patterns are valid
		for _, name := range names {
			content, err := os.ReadFile(filepath.Join(from, name))
			if err != nil {
				return err
			}
			files = append(files, output.Bytes(name, content))
		}
	}
	return output.Saver{Dir: to}.Save(files...)
}
