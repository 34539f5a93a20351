package particle

// A Purpose keeps one particle's random draws apart. The values are part of every
// result, so a new one goes at the end.
type Purpose uint64

// The purposes.
const (
	ForSpeed Purpose = iota + 1
	ForPosition
	ForTarget
	ForSpread
	ForKeeping
)

// Draw returns a number from 0 up to 1 that depends on the seed, the particle's id
// and the purpose alone.
func (t *Table) Draw(row int, why Purpose) float64 {
	stream := mix(t.Seed + uint64(why)*golden)
	return float64(int64(mix(stream+uint64(t.ID(row))*golden)>>11)) / (1 << 53)
}

// SignedDraw is Draw, from -1 up to 1.
func (t *Table) SignedDraw(row int, why Purpose) float64 { return float64(2*t.Draw(row, why)) - 1 }

const golden = 0x9e3779b97f4a7c15

// mix is the output function of SplitMix64 (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
