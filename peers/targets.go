package main

// sections holds every target, in the order of the table. No other file has one.
var sections = []section{
	{"Frames of a million particles", []part{
		{"frame", benchmark(".", "Frame", 30), []row{
			atMost(1.25, "× the copy", "A plain frame", "Frame/closest x-copy"),
			atMost(3, "× the copy", "A smoothed frame", "Frame/smooth x-copy"),
			atMost(72, "bytes", "A plain particle", "Frame/closest B/particle").untimed(),
			atMost(0, "allocations", "A steady frame", "Frame/(.*) allocs/frame"),
		}},
		{"fast", (*contest).fastSmoothedFrame, []row{
			faster(4, "the release", "A smoothed frame at speed 12", "frame"),
		}},
		{"features", benchmark(".", "AgainstPlain", 15), []row{
			atMost(1, "× a plain one", "A frame with turn costs, other costs or random targets", "AgainstPlain/(turn|costs|random) x-plain"),
			atMost(2, "× a plain one", "A frame with 20 checkpoints", "AgainstPlain/course x-plain"),
			atMost(6, "× a plain one", "A frame on moving waypoints, routes kept", "AgainstPlain/carry x-plain"),
		}},
		{"moving", (*contest).moving, []row{
			atMost(0.5, "× Boost's field", "A frame with all 16 targets moving", "reroute"),
			atMost(2, "× Boost's field", "A frame on moving waypoints, routes solved afresh", "carry-reroute"),
		}},
		{"door", benchmark(".", "ClosingAnEdge", 10), []row{
			atMost(0.1, "× a frame with moving targets", "What closing an edge adds to a frame", "ClosingAnEdge x-reroute"),
		}},
		{"budget", benchmark(".", "Budget", 1), []row{
			atMost(3, "× the median", "The p99 frame with 200 goals, a door and a budget of 10,000", "Budget/10000 (.*)-p99-x-p50"),
			atMost(3, "× the median", "Likewise, with a budget of 20,000", "Budget/20000 (.*)-p99-x-p50"),
		}},
	}},
	{"Starting", []part{
		{"stages", standardStages(million), []row{
			faster(2.5, "nanoflann and Boost", "From points to first frame, a million of each", "whole"),
			faster(1.5, "nanoflann", "Graph build, a million waypoints", "graph"),
			faster(5, "nanoflann", "A million entries (nearest waypoints) on that graph", "entries"),
			faster(4, "Boost and SciPy", "A field on a million waypoints", "field"),
		}},
		{"entries", standardStages(million / 10), []row{
			faster(5, "nanoflann", "A million entries on the standard graph", "entries"),
		}},
		{"lidar", (*contest).lidarStages, []row{
			faster(none, "nanoflann and Boost", "From points to first frame on the LiDAR scan", "whole"),
			faster(1.5, "nanoflann", "Graph build on the LiDAR scan", "graph"),
		}},
		{"smoothing", benchmark(".", "SmoothedStart", 7), []row{
			atMost(1.8, "× a plain start", "To frame 0 with smoothing", "SmoothedStart x-plain"),
		}},
		{"costs", benchmark(".", "FieldWithCosts", 10), []row{
			atMost(8, "× a plain one", "A field with turn costs", "FieldWithCosts/turn x-plain"),
			atMost(1.2, "× a plain one", "A field with tags, a penalty and a modifier", "FieldWithCosts/costs x-plain"),
		}},
		{"awkward", benchmark(".", "AwkwardClouds", 3), []row{
			atMost(10, "× an even one", "To frame 10 on five awkward clouds of 200,000", "AwkwardClouds (.*)-x-even"),
		}},
	}},
	{"Separate trips", []part{
		{"routes", (*contest).routes, []row{
			faster(10, "Boost's A*", "20,000 trips by A*, one core", "boost"),
			faster(none, "gonum's A*", "The same", "gonum"),
		}},
		{"bulk", (*contest).bulk, []row{
			faster(150, "Boost's A*", "A million trips, one core", "time"),
			atMost(1500, "MB", "Their peak memory", "peak"),
		}},
		{"paris", (*contest).parisTrips, []row{
			faster(20, "the release", "A million trips in Paris", "time"),
			atMost(2000, "MB", "Their peak memory", "peak"),
		}},
		{"berlin", (*contest).berlinTrips, []row{
			faster(20, "the release", "A million trips in Berlin", "time"),
			atMost(4000, "MB", "Their peak memory", "peak"),
		}},
		{"batches", (*contest).batches, []row{
			atMost(1.1, "× the release's time", "100, 1,000, 10,000 and 100,000 trips", "(.*)"),
		}},
		{"matrix", (*contest).matrix, []row{
			faster(10, "Boost's fields", "A matrix of 1,000 by 1,000 costs, one core", "time"),
		}},
		{"queries", benchmark(".", "Queries$/cost.*", 300), []row{
			atMost(none, "ms", "One `Cost`, between places 20 apart or at random", "Queries/(.*) ms"),
		}},
		{"day", benchmark(".", "Day", 1), []row{
			atMost(1.5, "× its routes and frames alone", "A million people's day of four trips", "Day x-parts"),
			atMost(2000, "MB", "Its peak memory", "Day MB").untimed(),
		}},
		{"counting", benchmark(".", "Counting", 20), []row{
			atMost(1.15, "× one without", "A frame that counts the use of edges", "Counting x-plain"),
		}},
	}},
	{"Crowds of 100,000", []part{
		{"detour", (*contest).detour, []row{
			faster(27, "DetourCrowd", "An ORCA step", "step"),
		}},
		{"crowds", (*contest).crowds, []row{
			faster(1.5, "the release", "An ORCA step", "crowd"),
			faster(2.5, "the release's ORCA", "A step of pedestrians", "pedestrians"),
		}},
		{"million", benchmark(".", "CrowdScaling", 4), []row{
			atMost(12, "× 100,000", "A step of a million, under either model", "CrowdScaling/(.*) x-100k"),
			atMost(0, "allocations", "A steady step", "CrowdScaling/(.*) allocs/frame"),
		}},
		{"congestion", benchmark(".", "Congestion", 1), []row{
			atMost(1.25, "× one without", "A step with congestion, of the stadium's 50,000", "Congestion x-plain"),
		}},
		{"walls", benchmark("crowd", "DiagonalWalls", 30), []row{
			atMost(1, "× the same in pieces", "A step among long diagonal walls", "DiagonalWalls x-pieces"),
		}},
	}},
	{"A game of 50,000 units", []part{
		{"games", (*contest).games, []row{
			faster(15, "the release", "The mean tick with own targets", "game-targets"),
			faster(2.5, "the release", "The mean tick with 300 goals", "game-goals"),
			atMost(1.0/3, "× the release's", "Its peak memory", "game-goals peak"),
		}},
		{"ticks", benchmark(".", "Game", 3), []row{
			atMost(2.5, "× an idle one", "The p99 tick under a budget", "Game p99-x-idle"),
			atLeast(99, "%", "Orders under way within 10 ticks", "Game %-in-10-ticks").untimed(),
		}},
	}},
	{"Scale", []part{
		{"workers", (*contest).workers, []row{
			faster(1.7, "one worker", "Two workers: graph build", "graph"),
			faster(1.7, "one worker", "Two workers: entries", "entries"),
			faster(1.7, "one worker", "Two workers: A*", "routes"),
			faster(1.7, "one worker", "Two workers: ORCA", "crowd"),
		}},
		{"scaling", benchmark(".", "Scaling", 2), []row{
			atMost(13, "× the time", "Ten times the particles or waypoints, to frame 90", "Scaling/(.*) x-time"),
			atMost(11, "× the memory", "The same", "Scaling/(.*) x-memory"),
		}},
		{"largest", benchmark(".", "FiftyMillion", 3), []row{
			atMost(none, "MB", "A frame of 50 million particles, and the peak memory", "FiftyMillion MB"),
		}},
		{"random", benchmark(".", "RandomTargets", 1), []row{
			atMost(2000, "MB", "To frame 0 with 10,000 random targets, and the peak memory", "RandomTargets MB"),
		}},
		{"churn", benchmark(".", "Churn", 1), []row{
			atMost(1, "× the heap before", "Replacing 1% of 100,000 particles, 10,000 times", "Churn x-before"),
		}},
		{"scenarios", (*contest).scenarios, []row{
			atMost(1.05, "× the release's time", "A frame of each of the release's twelve scenarios", "(.*) frame"),
			atMost(1.05, "× the release's time", "To frame 0 of each", "(.*) start"),
			atMost(128, "bytes a particle", "The standard scene's peak memory", "peak"),
		}},
	}},
	{"Saving, files and Python", []part{
		{"snapshot", benchmark(".", "Snapshot", 20), []row{
			atMost(5, "× the copy", "A snapshot or a restore of a million particles", "Snapshot (.*)-x-copy"),
		}},
		{"rollback", benchmark(".", "GameSnapshot", 2), []row{
			atMost(1, "× an idle tick", "A snapshot or a restore of the game", "GameSnapshot (.*)-x-idle"),
		}},
		{"read", benchmark("internal/read", "(CSV|PLY)", 5), []row{
			atMost(0.5, "× `encoding/csv`", "Reading a million points of CSV, in three forms", "CSV/(.*) x-peer"),
			atMost(3, "× a plain read", "Reading them as binary PLY, in four forms", "PLY/(.*) x-peer"),
		}},
		{"write", benchmark("internal/write", "Frame$/.*ply", 12), []row{
			atMost(3, "× a plain write", "Writing a frame of binary PLY, as floats or doubles", "Frame/(.*).ply x-plain"),
		}},
		{"columns", benchmark("internal/command", "Columns", 8), []row{
			faster(3.1, "all 50", "Writing only id and position, 16 bytes a particle", "Columns x-faster"),
		}},
		{"python", (*contest).python, []row{
			atMost(1.1, "× the step in Go", "A step and a view from Python", "step"),
		}},
	}},
}
