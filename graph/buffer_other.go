//go:build !linux

package graph

func preferHugePages([]byte) {}
