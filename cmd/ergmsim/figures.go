package main

import (
	"fmt"
	"path/filepath"

	"github.com/ergmsim/ergmsim/configs"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/study"
	"github.com/spf13/cobra"
)

func (a *app) figures() *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "figures [-o DIR]",
		Short: "Draw Figures 1-5 of the paper",
		Long: `Draw Figures 1-5 of the paper as PNG, SVG and PDF, each with its data as CSV and its
config as TOML. Edit a copy of a config and pass it to "sweep" for a figure of your own.`,
		Example: "  ergmsim figures -o figures",
		Args:    arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			var files []output.File
			for number := 1; number <= 5; number++ {
				c, err := embeddedConfig(fmt.Sprintf("fig%d.toml", number))
				if err != nil {
					return err
				}
				result, err := study.Sweep(command.Context(), c, study.Options{Threads: a.threads})
				if err != nil {
					return err
				}
				for _, file := range append(result.Files(), output.Bytes(c.Name, []byte(c.Text))) {
					if file.Path != sweep.ResultsName+".csv" {
						files = append(files, file)
					}
				}
			}
			if err := a.saver().Save(inFolder(dir, files)...); err != nil {
				return err
			}
			return a.listFiles(inFolder(dir, files))
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "figures", "folder for the figures")
	return command
}

func embeddedConfig(name string) (*config.Config, error) {
	text, err := configs.Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return config.Parse(name, string(text))
}

// inFolder returns the files with the folder before their paths.
func inFolder(dir string, files []output.File) (moved []output.File) {
	for _, file := range files {
		moved = append(moved, output.File{Path: filepath.Join(dir, file.Path), Write: file.Write})
	}
	return moved
}
