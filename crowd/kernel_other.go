//go:build !amd64 || purego

package crowd

import "github.com/throng-sim/throng/soa"

func kernelFor(soa.Kernel) kernel { return goKernel }
