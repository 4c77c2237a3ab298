package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
)

// standard names standard input or output in place of a file.
const standard = "-"

// paths lists what a command reads and writes; "" is a flag that was not given.
type paths struct{ inputs, files, folders []string }

// settle refuses, before any work, outputs that would replace an input or cannot be written as they are named.
func (a *app) settle(p paths) error {
	times := func(names []string) int {
		return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name != standard }))
	}
	switch {
	case times(p.inputs) > 1:
		return errors.New("only one input can be -, standard input")
	case times(p.files) > 1:
		return errors.New("only one output can be -, standard output")
	case times(p.folders) > 0:
		return errors.New("a folder cannot be -, standard output: give its name, or print a table with --format csv")
	}
	for _, input := range p.inputs {
		if input == standard {
			input = "/dev/stdin"
		}
		a.inputs = append(a.inputs, input)
	}
	for _, file := range p.files {
		if err := a.saver().Spare(file); err != nil && file != standard {
			return err
		}
	}
	return nil
}

// spareIn returns an error if one of the folder's files, which are yet to be written, is an input.
func (a *app) spareIn(dir string, names ...string) (err error) {
	for _, name := range names {
		if dir != "" {
			err = cmp.Or(err, a.saver().Spare(filepath.Join(dir, name)))
		}
	}
	return err
}

// save writes the files. If one is standard output, the printed result makes way to standard error.
func (a *app) save(files ...output.File) error {
	i := slices.IndexFunc(files, func(f output.File) bool { return f.Path == standard })
	if i < 0 {
		return a.saver().Save(files...)
	}
	if err := a.saver().Save(slices.Concat(files[:i], files[i+1:])...); err != nil {
		return err
	}
	stdout := a.stdout
	a.stdout = a.stderr
	return files[i].Write(stdout)
}

// removeStale takes away those of an earlier run's files that a forced run has not replaced, which would pass for its own.
func (a *app) removeStale(dir string, earlier []string, written []output.File) {
	for _, name := range earlier {
		path := filepath.Join(dir, name)
		if a.force && a.saver().Spare(path) == nil && !slices.ContainsFunc(written, func(f output.File) bool { return filepath.Clean(f.Path) == path }) {
			_ = os.Remove(path) // it may never have been there
		}
	}
}

// show prints a result. Scripts get the answer in words as a note.
func (a *app) show(v report.Views) error {
	if a.format == table.Text {
		return a.print(v.People)
	}
	for _, line := range v.People.Lead {
		a.note("%s", table.Wrap(line, 0))
	}
	return a.print(v.Scripts)
}

// showDespite prints a result, if there is one, even though its files could not be saved.
func (a *app) showDespite(v report.Views, err error) error {
	if v.Scripts.Flat.Columns == nil {
		return err
	}
	return cmp.Or(err, a.show(v))
}

// settingsFile names the file in a command's folder by which its random results can be made again.
type settingsFile string

func (s settingsFile) file(settings ...table.Column) output.File {
	return table.Record(settings...).File(string(s), 1)
}

// earlier returns the settings in the folder by name, and none if it has none.
func (s settingsFile) earlier(dir string) map[string]string {
	cells := map[string]string{}
	text, _ := os.ReadFile(filepath.Join(dir, string(s))) // a damaged one is refused when it is compared
	if rows, _ := csv.NewReader(bytes.NewReader(text)).ReadAll(); dir != "" && len(rows) == 2 {
		for i, name := range rows[0] {
			cells[name] = rows[1][i]
		}
	}
	return cells
}

// seed returns the flag's seed, or else that of an earlier run in one of the folders, or else a fresh one.
func (s settingsFile) seed(flag count, dirs ...string) uint64 {
	for _, dir := range dirs {
		earlier := s.earlier(dir)
		if seed, err := strconv.ParseUint(earlier["seed"], 10, 63); err == nil && !flag.given && earlier["graphs"] != "0" {
			return seed
		}
	}
	return flag.seed()
}
