package command_test

import "testing"

const (
	bend     = "graph.points=[[0, 0], [10, 0], [10, 10]]"
	stroll   = "travel.speed=1"
	offRoad  = "particles.points=[[1, 2]]"
	smoothly = "path.smooth=true"
)

func TestAParticleIsPlacedTravelsAndStopsOnItsTarget(t *testing.T) {
	s := setUp(t, stroll, offRoad, "target.points=[[20, 0.3]]", "frames=210")
	s.routes().reads("status", "ok").is("target", 0).is("cost", 20.3).is("length", 20.3).reads("waypoints", "0 1 2")
	frames := s.frames()
	frames.at(0).is("x", 0).is("y", 0).is("vx", 0).is("path_percent", 0).reads("arrived", "false")
	frames.at(50).is("x", 5).is("vx", 1).is("path_percent", 100*5/20.3).reads("status", "moving")
	frames.at(202).is("x", 20).is("y", 0.2).reads("arrived", "false")
	frames.from(204).is("y", 0.3).is("vy", 0).is("path_percent", 100).reads("arrived", "true").reads("status", "arrived")
}

func TestOneStepRoundsSeveralCorners(t *testing.T) {
	frames := setUp(t, "graph={ points = [[0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [3, 2]], connect_radius = 1.1 }",
		"target.points=[[3, 2]]", "travel.speed=35").frames()
	frames.at(1).is("x", 2).is("y", 1.5)
	frames.from(2).is("x", 3).is("y", 2).reads("arrived", "true")
}

func TestATrailingParticleClosesItsGap(t *testing.T) {
	frames := setUp(t, "fps=30", "frames=60", "travel={ speed = 30, velocity_blend = 50 }").frames()
	frames.within("frame", 1, 2).is("path_x", 1, 2).is("x", 0.5, 1.25)
	frames.at(21).reads("arrived", "false")
	frames.rises("x").last().is("x", 20).reads("arrived", "true")
}

func TestADisabledSceneStandsStill(t *testing.T) {
	setUp(t, offRoad, "enabled=false").frames().is("x", 1).is("y", 2).reads("arrived", "false")
}

func TestInvertWalksBackFromTheTarget(t *testing.T) {
	s := setUp(t, bend, "particles.points=[[-1, -1]]", "target.points=[[10, 12]]", "path.invert=true")
	frames := s.frames()
	frames.at(0).is("x", 10).is("y", 12)
	frames.at(5).is("x", 10).is("y", 7)
	frames.at(15).is("x", 7).is("y", 0)
	frames.last().is("x", 0).is("y", 0).reads("arrived", "true")
	s.routes().reads("waypoints", "0 1 2").is("length", 22)
}

func TestWaysToMoveToThePath(t *testing.T) {
	unmoved := setUp(t, offRoad, "path.move_to_path=false").frames().is("x", 1).is("y", 2)
	unmoved.at(10).is("path_x", 10).is("path_y", 0).is("path_percent", 50).reads("arrived", "false")
	unmoved.last().is("path_x", 20).reads("arrived", "true")

	s := setUp(t, "particles.points=[[-3, 4]]", "path.move_to_path=walk")
	s.routes().is("cost", 20).is("length", 25)
	walked := s.frames().neverJumps()
	walked.at(0).is("x", -3).is("y", 4)
	walked.at(10).is("x", 5).is("y", 0)
}

func TestRelativePosition(t *testing.T) {
	s := setUp(t, stroll, "graph={ points = [[0, 0], [1, 0], [1, 9]], connect_radius = 9.01 }",
		"target.points=[[1, 9]]", "path.relative_position=50")
	s.frames().at(0).is("x", 1).is("y", 4).is("vy", 0).is("path_percent", 50)
	s.frames().at(10).is("y", 5).is("path_percent", 60)
	s.routes().reads("waypoints", "0 1 2").is("length", 10)

	setUp(t, "frames=0", "path.relative_position=250").frames().is("x", 20).reads("arrived", "true")
	setUp(t, "frames=0", heap(300, 0), "path={ relative_position = 40, relative_position_var = 50 }").
		frames().spans("x", 4.25, 11.75, 0.25).averages("x", 8, 0.5)
}

func TestSpeedKeysAndVariation(t *testing.T) {
	frames := setUp(t, "travel.speed=[[0, 0], [2, 4]]").frames()
	frames.at(10).is("x", 1)
	frames.at(20).is("x", 4)
	frames.at(30).is("x", 8)
	setUp(t, heap(300, 0), "frames=10", "travel.speed_var=25").frames().last().spans("x", 7.7, 12.3, 0.2).averages("x", 10, 0.3)
	setUp(t, "particles.channels.speed_scale=[0.5]").frames().last().is("x", 15)
}

func TestSmoothing(t *testing.T) {
	s := setUp(t, bend, stroll, smoothly, "path.smooth_samples=3", "target.points=[[10, 10]]", "fps=100", "frames=2100")
	s.routes().is("cost", 20).is("length", 20.3403)
	s.frames().spans("x", 0, 10.703, 0.01).spans("y", -0.703, 10, 0.01).last().is("x", 10).is("y", 10).reads("arrived", "true")

	repeated := setUp(t, smoothly, "graph={ points = [[0, 0], [10, 0], [10, 0], [20, 0]], edges = [[0, 1], [1, 2], [2, 3]] }")
	repeated.routes().is("length", 20)
	repeated.frames().last().is("x", 20).reads("arrived", "true")

	setUp(t, smoothly, "graph.points=[[0, 0], [10, 0]]", "target.points=[[10, 4]]").routes().is("length", 14)

	uneven := setUp(t, smoothly, stroll, "path.smooth_samples=8", "frames=210", "target.points=[[20.1, 0]]",
		"graph={ points = [[0, 0], [10, 0], [10.1, 0], [20.1, 0]], connect_radius = 10.05 }")
	uneven.routes().is("length", 20.1)
	uneven.frames().rises("x")
}

func TestPrecision(t *testing.T) {
	s := setUp(t, "graph={ points = [[5e5, 5400000], [5e5, 5400000.1], [5e5, 5400000.2]], connect_radius = 0.15 }",
		"particles.points=[[5e5, 5400000]]", "target.points=[[5e5, 5400000.2]]", "travel.speed=0.1")
	s.edges().count(2)
	s.routes().near("length", 1e-5, 0.2)
	s.frames().at(5).near("y", 1e-4, 5400000.05)
	s.frames().last().near("y", 1e-4, 5400000.2).reads("arrived", "true")

	long := setUp(t, "fps=60", "frames=40000", "graph={ points = [[0, 0], [1000, 0]] }", "target.points=[[1000, 0]]", "travel.speed=1.4")
	long.end().near("x", 0.019, 40000*1.4/60)
}

func TestBirthStartAndRemoval(t *testing.T) {
	born := setUp(t, "frames=15", "particles={ points = [[0, 0], [1, 1]], channels.birth = [0, 1] }")
	frames := born.frames()
	frames.of(1).count(6).at(10).is("x", 0).is("vx", 0)
	frames.last().is("x", 15, 5)
	born.routes().is("cost", 20, 20)

	s := setUp(t, "frames=40", "particles.channels.start=[1]", `target={ points = [[20.5, 0]], on_arrival = "remove" }`)
	frames = s.frames()
	frames.within("frame", 0, 9).is("x", 0).reads("status", "waiting")
	frames.at(15).is("x", 5)
	frames.last().is("frame", 31).reads("arrived", "true")
	s.arrivals().count(1).is("time", 3.05).is("target", 0)

	setUp(t, heap(5, 0), "particles.birth=[1, 3]", "frames=60").arrivals().is("time", 3, 3.5, 4, 4.5, 5).is("id", 0, 1, 2, 3, 4)
	setUp(t, "particles.points=[[20, 0]]").arrivals().count(1).is("time", 0)
}

func TestSpreadFadesAtTheTarget(t *testing.T) {
	frames := setUp(t, heap(300, 0), "path.spread=1").frames()
	frames.at(8).spans("y", -0.95, 0.95, 0.05)
	frames.last().count(300).is("x", 20).is("y", 0)
}
