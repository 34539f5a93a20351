package throng

// A purpose keeps one particle's random draws apart.
type purpose uint64

const (
	forSpeed purpose = iota + 1
	forPosition
	forTarget
	forSpread
)

// draw returns a number from 0 up to 1 that depends on the seed, the particle's
// id and the purpose alone.
func (e *Engine) draw(row int, why purpose) float64 {
	stream := mix(e.settings.Seed + uint64(why)*golden)
	return float64(mix(stream+uint64(e.id.Rows[row])*golden)>>11) / (1 << 53)
}

// signedDraw is draw, from -1 up to 1.
func (e *Engine) signedDraw(row int, why purpose) float64 { return float64(2*e.draw(row, why)) - 1 }

const golden = 0x9e3779b97f4a7c15

// mix is the output function of SplitMix64 (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
