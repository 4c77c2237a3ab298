package batch

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestShardsDivideTheWorkEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	studies := [][]Series{{{Items: 1, Seconds: 1e-4}, {Items: 10_000, Seconds: 1e-3}}, nil, nil}
	for i := range 400 {
		studies[1] = append(studies[1], Series{Items: 1, Seconds: []float64{1e-3, 10}[i%2]})
		studies[2] = append(studies[2], Series{Items: random.IntN(30), Seconds: random.ExpFloat64()})
	}
	for _, series := range studies {
		for _, count := range []int{1, 2, 25} {
			times, visits := make([]float64, count), map[[2]int]int{}
			for i := range times {
				for job := range (Shard{i + 1, count}).tasks(series) {
					times[i] += float64(job.items) * series[job.series].Seconds
					for item := range job.items {
						visits[[2]int{job.series, job.first + item}]++
					}
				}
			}
			for i, s := range series {
				for item := range s.Items {
					if n := visits[[2]int{i, item}]; n != 1 {
						t.Fatalf("%d shards do item %d of series %d %d times", count, item, i, n)
					}
				}
			}
			if slices.Max(times) > 1.02*slices.Min(times) {
				t.Errorf("%d shards take from %v to %v seconds", count, slices.Min(times), slices.Max(times))
			}
		}
	}
}
