// Package configs embeds the example configs: the paper's five figures, the default check and those of the manual.
package configs

import "embed"

// Files holds each config under its name, such as "fig1.toml".
//
//go:embed *.toml
var Files embed.FS
