package soa

// A Point is a position or a direction in the store's precision.
type Point struct{ X, Y, Z float32 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Scale returns p times s. Rounding each product keeps it from being fused
// with a later sum, which would give other bits on arm64.
func (p Point) Scale(s float32) Point {
	return Point{float32(p.X * s), float32(p.Y * s), float32(p.Z * s)}
}

// Dot returns the dot product.
func (p Point) Dot(q Point) float32 {
	return float32(p.X*q.X) + float32(p.Y*q.Y) + float32(p.Z*q.Z)
}
