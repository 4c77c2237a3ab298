//go:build !amd64

package popcount

func kernels() []kernel { return []kernel{sharedPortable} }

func uniters() []uniter { return []uniter{unitePortable} }
