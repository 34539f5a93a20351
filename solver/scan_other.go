//go:build !amd64 || purego

package solver

func (*Network) usesSIMD() bool { return false }

func (*scanner) scanNodesSIMD(batch []entry, _ int32, _ []float64) []entry { return batch }
