// Package geo turns longitude and latitude into the local metres that an engine
// works in, and back. Its results have the same bits on every architecture.
package geo

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng/spatial"
)

// The WGS 84 ellipsoid.
const (
	equatorRadius = 6378137.0
	flattening    = 1 / 298.257223563
	// squash is the square of the polar radius over the square of the equator's.
	squash = (1 - flattening) * (1 - flattening)
)

// depth is how far below the origin the centre of projection lies. It is a little
// over the Earth's diameter, so that no point of the surface is level with it.
const depth = 2.02 * equatorRadius

// Reach is the distance from the origin, in metres, within which every length is
// right to 0.1%. The error grows with the square of the distance.
const Reach = 390e3

// A Projection maps the Earth onto the plane that touches it at an origin, much
// as a stereographic projection does. X is metres east, Y is metres north, and Z,
// the height, passes through unchanged.
type Projection struct {
	lon, lat float64
	// These are in Earth-centred coordinates, turned so that the origin's longitude is 0.
	origin, north, up spatial.Vec
}

// New returns the projection whose origin is at a longitude and a latitude, in degrees.
func New(lon, lat float64) (*Projection, error) {
	if err := Check(spatial.Vec{X: lon, Y: lat}); err != nil {
		return nil, err
	}
	sin, cos := sinCos(lat)
	return &Projection{lon, lat, surface(0, lat), spatial.Vec{X: -sin, Z: cos}, spatial.Vec{X: cos, Z: sin}}, nil
}

// Around returns a projection whose origin is the middle of some points, to a
// hundredth of a degree. The points may lie on both sides of the 180th meridian.
func Around(degrees []spatial.Vec) (*Projection, error) {
	if len(degrees) == 0 {
		return New(0, 0)
	}
	first := degrees[0]
	west, east, south, north := 0.0, 0.0, first.Y, first.Y
	for _, p := range degrees {
		if err := Check(p); err != nil {
			return nil, err
		}
		offset := wrap(p.X - first.X)
		west, east, south, north = min(west, offset), max(east, offset), min(south, p.Y), max(north, p.Y)
	}
	return New(math.Round(wrap(first.X+float64((west+east)/2))*100)/100, math.Round((south+north)*50)/100)
}

// Check returns an error unless X is a longitude and Y a latitude. Longitudes
// may run from -180 to 180 or from 0 to 360.
func Check(degrees spatial.Vec) error {
	switch lon, lat := degrees.X, degrees.Y; {
	case lon >= -180 && lon <= 360 && math.Abs(lat) <= 90:
		return nil
	case math.Abs(lon) <= 90 && math.Abs(lat) <= 180:
		return fmt.Errorf("(%v, %v) has a latitude beyond 90 degrees; give the longitude first", lon, lat)
	default:
		return fmt.Errorf("(%.10g, %.10g) is not a longitude and a latitude; give degrees", lon, lat)
	}
}

// Origin returns the longitude and the latitude of the point (0, 0).
func (p *Projection) Origin() (lon, lat float64) { return p.lon, p.lat }

// Metres returns the local position of a point that passes [Check].
func (p *Projection) Metres(degrees spatial.Vec) spatial.Vec {
	offset := surface(wrap(degrees.X-p.lon), degrees.Y).Sub(p.origin)
	scale := depth / (depth + offset.Dot(p.up))
	return spatial.Vec{X: float64(offset.Y * scale), Y: float64(offset.Dot(p.north) * scale), Z: degrees.Z}
}

// Degrees is the inverse of Metres. Its longitudes run from -180 to 180.
func (p *Projection) Degrees(metres spatial.Vec) spatial.Vec {
	// The point is where the ray from the plane to the centre of projection first
	// meets the ellipsoid, which stretching along the axis makes a sphere.
	start := p.origin.Add(p.north.Scale(metres.Y)).Add(spatial.Vec{Y: metres.X})
	ray := p.origin.Sub(p.up.Scale(depth)).Sub(start)
	stretched := func(a, b spatial.Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + a.Z*b.Z/squash }
	a, b, c := stretched(ray, ray), stretched(ray, start), stretched(start, start)-equatorRadius*equatorRadius
	at := start.Add(ray.Scale(c / (math.Sqrt(max(float64(b*b)-float64(a*c), 0)) - b)))
	return spatial.Vec{X: wrap(p.lon + angle(at.Y, at.X)), Y: angle(at.Z/squash, hypot(at.X, at.Y)), Z: metres.Z}
}

// surface returns a point of the ellipsoid in Earth-centred coordinates.
func surface(lon, lat float64) spatial.Vec {
	sinLon, cosLon := sinCos(lon)
	sinLat, cosLat := sinCos(lat)
	normal := equatorRadius / math.Sqrt(float64(cosLat*cosLat)+float64(squash*sinLat*sinLat))
	return spatial.Vec{X: cosLat * cosLon, Y: cosLat * sinLon, Z: squash * sinLat}.Scale(normal)
}

// wrap brings an angle to between -180 and 180 degrees.
func wrap(degrees float64) float64 { return math.Remainder(degrees, 360) }
