package batch

// inventory has a bit for each field of each item of a series. It is nil while none is set.
type inventory []uint64

func (v inventory) has(bit int) bool { return v != nil && v[bit>>6]>>(bit&63)&1 != 0 }

// firstWord returns those of some consecutive bits that lie in the word of the first, and their count.
func firstWord(from, count int) (mask uint64, taken int) {
	taken = min(count, 64-from&63)
	return (1<<taken - 1) << (from & 63), taken
}

func (v inventory) hasAll(from, count int) bool {
	for count > 0 {
		mask, taken := firstWord(from, count)
		if v == nil || v[from>>6]&mask != mask {
			return false
		}
		from, count = from+taken, count-taken
	}
	return true
}

func (v inventory) add(from, count int) {
	for count > 0 {
		mask, taken := firstWord(from, count)
		v[from>>6] |= mask
		from, count = from+taken, count-taken
	}
}
