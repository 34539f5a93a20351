package course_test

import (
	"fmt"
	"log"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

// A game tracks the two front corners of a car through two gates.
func Example() {
	east := &spatial.Vec{X: 1}
	var race course.Course
	race.Add(course.Checkpoint{Name: "start", Position: spatial.Vec{X: 10}, Radius: 4, Normal: east, UseAsSplit: true})
	race.Add(course.Checkpoint{Name: "finish", Position: spatial.Vec{X: 110}, Radius: 4, Normal: east, UseAsSplit: true})
	track, err := race.Compile(nil, spatial.Vec{Z: 1})
	if err != nil {
		log.Fatal(err)
	}

	const speed, dt = 25.0, 1.0 / 60
	progress := course.Begin(0)
	var events []course.Event
	for now := 0.0; !progress.Finished(); now += dt {
		corner := func(y float64) course.Move {
			return course.Move{From: spatial.Vec{X: speed * now, Y: y}, To: spatial.Vec{X: speed * (now + dt), Y: y}}
		}
		events = track.Advance(events[:0], &progress, now, now+dt, corner(-1), corner(1))
		for _, e := range events {
			fmt.Printf("%s at %.2f s, split %.2f s\n", track.Checkpoints()[e.Checkpoint].Name, e.Time, e.Split)
		}
	}
	// Output:
	// start at 0.40 s, split 0.40 s
	// finish at 4.40 s, split 4.00 s
}
