package model

// MeanClustering returns C1 (Eq. 2) from the sum of c_i over so many nodes.
func MeanClustering(localSum, nodes float64) float64 { return localSum / nodes }

// Transitivity returns C2 (Eq. 3) from the triangles and wedges, counted or expected.
func Transitivity(triangles, wedges float64) float64 { return 3 * triangles / wedges }
