package model

// ladder finds which of many consecutive steps holds a share, in constant time on average.
type ladder struct {
	tops  []float64 // the share up to the end of each step; the last is 1
	guide []int32   // the step of each share k/len(tops)
}

func newLadder(tops []float64) ladder {
	l := ladder{tops, make([]int32, len(tops)+2)}
	tops[len(tops)-1] = 1
	step := 0
	for k := range l.guide {
		for step < len(tops)-1 && l.slot(tops[step]) < k {
			step++
		}
		l.guide[k] = int32(step)
	}
	return l
}

func (l *ladder) slot(share float64) int { return int(share * float64(len(l.tops))) }

// find returns the first step whose top reaches the share.
func (l *ladder) find(share float64) int {
	k := min(max(l.slot(share), 0), len(l.tops))
	low, high := int(l.guide[k]), int(l.guide[k+1])
	for low < high {
		if middle := (low + high) / 2; l.tops[middle] < share {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
