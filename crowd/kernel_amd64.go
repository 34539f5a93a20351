//go:build !purego

package crowd

import "github.com/throng-sim/throng/soa"

//go:generate go run -C ../tools/kernels ./crowd -out ../../crowd/kernel_amd64.s

func kernelFor(k soa.Kernel) kernel {
	switch k {
	case soa.AVX512:
		return kernel{searchAVX512, solveAVX512, restrainAVX512, gatherAVX512, turnAVX512, paceAVX512}
	case soa.AVX2:
		return kernel{searchAVX2, solveAVX2, restrainAVX2, gatherAVX2, turnAVX2, paceAVX2}
	}
	return goKernel
}

func searchAVX2(b *batch, t *tree, leaf int) (full bool)
func solveAVX2(b *batch, bodies []body)
func restrainAVX2(b *batch)
func gatherAVX2(b *batch, t *tree, leaf int) (full bool)
func turnAVX2(b *batch, bodies []body)
func paceAVX2(b *batch)

func searchAVX512(b *batch, t *tree, leaf int) (full bool)
func solveAVX512(b *batch, bodies []body)
func restrainAVX512(b *batch)
func gatherAVX512(b *batch, t *tree, leaf int) (full bool)
func turnAVX512(b *batch, bodies []body)
func paceAVX512(b *batch)
