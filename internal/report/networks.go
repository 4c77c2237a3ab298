package report

import (
	"slices"

	"github.com/ergmsim/ergmsim/internal/table"
)

// Network is the result for one of a command's files. It holds nothing of the size of the graph.
type Network struct {
	File string
	Views
	Row   table.Table // the result as one row
	Brief table.Table // that row on a terminal
	Key   []string    // sentences that explain Brief
}

func byFile(networks []Network, of func(Network) table.Table) table.Table {
	var tables []table.Table
	for _, n := range networks {
		tables = append(tables, beside(table.Record(table.Word("file", n.File)), of(n).Columns...))
	}
	return stack(tables...)
}

// Many returns the views of several files' results. In JSON that is a list of their whole reports.
func Many(networks []Network) Views {
	views := Views{
		Scripts: table.Report{Section: table.Section{Shape: table.List}, Flat: byFile(networks, func(n Network) table.Table { return n.Row })},
		People:  table.Rows(byFile(networks, func(n Network) table.Table { return n.Brief })),
	}
	views.People.Shown, views.People.Lead = 100, networks[0].Key
	for _, n := range networks {
		item := n.Scripts.Section
		item.Table.Columns = slices.Concat([]table.Column{table.Word("file", n.File)}, item.Table.Columns)
		views.Scripts.Parts = append(views.Scripts.Parts, item)
	}
	return views
}
