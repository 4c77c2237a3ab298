package popcount

import "golang.org/x/sys/cpu"

// kernels lists those that this CPU can run, fastest first.
func kernels() (usable []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VPOPCNTDQ {
		usable = append(usable, sharedAVX512)
	}
	if cpu.X86.HasAVX2 {
		usable = append(usable, sharedAVX2)
	}
	return append(usable, sharedPortable)
}

func uniters() (usable []uniter) {
	if cpu.X86.HasAVX2 {
		usable = append(usable, uniteAVX2)
	}
	return append(usable, unitePortable)
}
