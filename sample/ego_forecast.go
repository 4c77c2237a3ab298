package sample

import (
	"math"
	"slices"
)

const (
	pilotBatches = 16
	luckyEvents  = 3    // so many in a pilot may be all that it saw of a long tail
	egoRounding  = 1e-9 // relative: no estimate is better
)

// Pilot is some batches of fixed seeds, from which the errors of all others can be foreseen.
type Pilot struct {
	size    int
	centres []Ego // batch by batch
}

// Forecast describes the estimate of a ratio from one batch.
type Forecast struct {
	Variance float64 // over the square of the ratio
	// Events is 1/skewness²: how many centres in effect carry the variance. It
	// is +Inf for a ratio that hardly varies, and 0 for one too rare for the pilot.
	// The spread of some batches can be trusted once they have 40 together.
	Events float64
}

// Pilot draws one, at the cost of 16 batches. It shares none with a seed from Derive.
func (e *Egos) Pilot() Pilot {
	p := Pilot{e.BatchSize(), make([]Ego, 0, pilotBatches*e.BatchSize())}
	for batch := range uint64(pilotBatches) {
		p.centres = slices.AppendSeq(p.centres, e.Batch(^batch))
	}
	return p
}

// Forecast is for Σ Weight·numerator over Σ Weight·denominator. The terms leave the Weight out.
func (p Pilot) Forecast(terms func(Ego) (numerator, denominator float64)) Forecast {
	var above, below float64
	weighted := make([][2]float64, len(p.centres))
	for i, ego := range p.centres {
		numerator, denominator := terms(ego)
		weighted[i] = [2]float64{ego.Weight * numerator, ego.Weight * denominator}
		above, below = above+weighted[i][0], below+weighted[i][1]
	}
	if above == 0 || below == 0 {
		return Forecast{Variance: math.Inf(1)}
	}
	// The centres are independent, so the moments of their pulls on the ratio add up.
	second, third := egoRounding*egoRounding, 0.0
	for stratum := range p.size {
		var pulls [pilotBatches]float64
		mean := 0.0
		for batch := range pulls {
			term := weighted[batch*p.size+stratum]
			pulls[batch] = term[0]/above - term[1]/below
			mean += pulls[batch] / pilotBatches
		}
		for _, pull := range pulls {
			size := math.Abs(pull-mean) * math.Sqrt(pilotBatches/(pilotBatches-1.0))
			second, third = second+size*size, third+size*size*size
		}
	}
	events := second * second * second / (third * third)
	return Forecast{Variance: second * pilotBatches, Events: max(events-luckyEvents, 0) / pilotBatches}
}

// LeastError returns the floor for the standard error of a value from some
// batches. Their spread can be less, even 0, as it shows neither rounding nor
// what is too rare to have met any of their centres.
func (e *Egos) LeastError(value float64, batches int) float64 {
	return max(egoRounding*value, min(value, math.Abs(1-value))/float64(batches*e.BatchSize()))
}
