// Package configs embeds the example configs: the paper's five figures, the default check and two sampled sweeps.
package configs

import "embed"

// Files holds each config under its name, such as "fig1.toml".
//
//go:embed *.toml
var Files embed.FS
