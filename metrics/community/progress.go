package community

import "sync"

// progress passes the work of many threads to one callback, which may be nil.
type progress struct {
	report      func(done, total int64)
	mutex       sync.Mutex
	done, total int64
}

// part returns a function that any thread may call with the share of work that is done.
func (p *progress) part(work int64) func(share float64) {
	if p.report == nil {
		return func(float64) {}
	}
	var counted int64
	return func(share float64) {
		reached := work - int64((1-share)*float64(work))
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if reached > counted {
			p.done += reached - counted
			counted = reached
			p.report(p.done, p.total)
		}
	}
}
