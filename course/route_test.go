package course_test

import (
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

func TestLocateOnALineThatComesBack(t *testing.T) {
	c := spheres(xy(8, 0.5), xy(4, 0), xy(2, 0.5), xy(5, 7))
	c.Checkpoints[2].Normal = new(xy(-1, 1))
	points := compile(t, c).Locate([]spatial.Vec{xy(0, 0), xy(7.5, 0), xy(7.5, 0), xy(10, 0), xy(0, 0)})
	for i, wanted := range []course.RoutePoint{
		{Point: xy(8, 0), Distance: 8, OnRoute: true},
		{Point: xy(4, 0), Distance: 16, OnRoute: true},
		{Point: xy(1.5, 0), Distance: 18.5, OnRoute: true},
		{Point: xy(5, 0), Distance: 5},
	} {
		nearVec(t, "point", points[i].Point, wanted.Point)
		near(t, "distance", points[i].Distance, wanted.Distance)
		want(t, "on route", points[i].OnRoute, wanted.OnRoute)
	}
}

func TestLocateOnALineFromGateToGate(t *testing.T) {
	c := spheres(xy(0, 0), xy(10, 0))
	c.Checkpoints[0].Normal, c.Checkpoints[1].Normal = new(xy(1, 0)), new(xy(1, 0))
	track := compile(t, c)
	points := track.Locate([]spatial.Vec{xy(0, 0), xy(9.5, 0)})
	want(t, "start", points[0], course.RoutePoint{OnRoute: true})
	want(t, "finish", points[1], course.RoutePoint{Point: xy(9.5, 0), Distance: 9.5, OnRoute: true})
	want(t, "one point", track.Locate([]spatial.Vec{xy(3, 3)})[1], course.RoutePoint{Point: xy(3, 3)})
	want(t, "no line", len(track.Locate(nil)), 0)
}

func TestRoutePoints(t *testing.T) {
	var points course.RoutePoints
	points.SetFixed(2, course.RoutePoint{Distance: 1})
	points.SetRoute(77, 2, course.RoutePoint{Distance: 5})
	fixed, _ := points.Fixed(2)
	own, _ := points.Route(77, 2)
	want(t, "distances", [2]float64{fixed.Distance, own.Distance}, [2]float64{1, 5})
	points.Forget(77)
	_, ok := points.Route(77, 2)
	want(t, "forgotten", ok, false)
}
