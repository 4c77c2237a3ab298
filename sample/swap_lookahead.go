package sample

const (
	cachedSlots = 1 << 21 // up to so many slots stay in the caches unasked
	slotsAhead  = 32
)

// lookahead follows a walk through the slots, and has their twins fetched
// before a trade writes to them. It changes no result.
type lookahead struct{ from, to uint32 } // the slots whose twins were asked for

// reach says that the walk comes to the slots [from, to).
func (l *lookahead) reach(ends []swapEnd, from, to uint32) {
	if len(ends) > cachedSlots && (from < l.from || to+slotsAhead > l.to) {
		l.extend(ends, from, to)
	}
}

func (l *lookahead) extend(ends []swapEnd, from, to uint32) {
	if from < l.from || from > l.to { // the walk has jumped
		l.to = from
	}
	end := uint32(min(int(to)+2*slotsAhead, len(ends)))
	prefetchTwins(ends, ends[l.to:end])
	l.from, l.to = from, end
}
