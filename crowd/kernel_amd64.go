//go:build !purego

package crowd

import "github.com/throng-sim/throng/soa"

//go:generate go run -C ../tools/kernels ./crowd -out ../../crowd/kernel_amd64.s

func kernelFor(k soa.Kernel) kernel {
	switch k {
	case soa.AVX512:
		return kernel{
			locateAVX512, loadAVX512, fitAVX512, searchAVX512, bendAVX512, solveAVX512, restrainAVX512,
			gatherAVX512, unusualAVX512, turnAVX512, paceAVX512, moveAVX512,
		}
	case soa.AVX2:
		return kernel{
			locateAVX2, loadAVX2, fitAVX2, searchAVX2, bendAVX2, solveAVX2, restrainAVX2,
			gatherAVX2, unusualAVX2, turnAVX2, paceAVX2, moveAVX2,
		}
	}
	return goKernel
}

func locateAVX2(c *cells, xs, ys []float32, squares []int32)
func loadAVX2(c *Crowd, lo, hi int)
func fitAVX2(t *tree, leaf int, to *box)
func searchAVX2(b *batch, t *tree, leaf int) (full bool)
func bendAVX2(b *batch, bodies []body) (lanes uint32)
func solveAVX2(b *batch, bodies []body)
func restrainAVX2(b *batch)
func gatherAVX2(b *batch, t *tree, leaf int) (full bool)
func unusualAVX2(b *batch, bodies []body) (lanes uint32)
func turnAVX2(b *batch, bodies []body)
func paceAVX2(b *batch)
func moveAVX2(c *Crowd, lo, hi int)

func locateAVX512(c *cells, xs, ys []float32, squares []int32)
func loadAVX512(c *Crowd, lo, hi int)
func fitAVX512(t *tree, leaf int, to *box)
func searchAVX512(b *batch, t *tree, leaf int) (full bool)
func bendAVX512(b *batch, bodies []body) (lanes uint32)
func solveAVX512(b *batch, bodies []body)
func restrainAVX512(b *batch)
func gatherAVX512(b *batch, t *tree, leaf int) (full bool)
func unusualAVX512(b *batch, bodies []body) (lanes uint32)
func turnAVX512(b *batch, bodies []body)
func paceAVX512(b *batch)
func moveAVX512(c *Crowd, lo, hi int)
