//go:build !amd64 || purego

package steering

import "github.com/throng-sim/throng/soa"

func kernelFor(soa.Kernel) kernel { return kernel{preferGo, walkGo} }
