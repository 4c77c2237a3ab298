package sweep

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/ergmsim/ergmsim/sample"
)

// Plain is the method that draws graphs of the model itself.
const Plain = "plain"

// SeriesName is what the point's graphs by a method are saved under, and what their
// seeds derive from. Its text for a given point must therefore never change.
func (p Point) SeriesName(method string) string {
	number := func(x float64) string { return strconv.FormatFloat(x+0, 'g', -1, 64) } // −0 + 0 is 0
	third := "mu=" + number(p.Mu)
	if p.MeanDegree != 0 { // the last bits of a solved μ may differ between machines
		third = "mean_degree=" + number(p.MeanDegree)
	}
	name := fmt.Sprintf("%s gamma=%s Tc=%s %s T=%s nodes=%d", method, number(p.Gamma), number(p.Tc), third, number(p.T), p.Nodes)
	if p.Format1 != 0 {
		name += fmt.Sprint(" format1=", p.Format1)
	}
	return name
}

// Seeds gives each item of a series its seed, from the run's and the item's number.
type Seeds func(seed uint64, number int) uint64

// Seeds returns those of the point's graphs by a method. With the seed of a
// plain graph, the command "sample" draws it again.
func (p Point) Seeds(method string) Seeds {
	if p.Format1 != 0 {
		return p.format1Seeds(method)
	}
	hash := sha256.Sum256([]byte(p.SeriesName(method)))
	series := binary.LittleEndian.Uint64(hash[:])
	return func(seed uint64, number int) uint64 { return sample.Derive(seed, series, uint64(number)) }
}
