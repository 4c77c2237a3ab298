package configs_test

import (
	"fmt"
	"io/fs"

	"github.com/ergmsim/ergmsim/configs"
)

func Example() {
	fmt.Println(fs.Glob(configs.Files, "fig*.toml"))
	// Output: [fig1.toml fig2.toml fig3.toml fig4.toml fig5.toml] <nil>
}
