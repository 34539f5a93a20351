package write_test

import (
	"context"
	"fmt"

	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/spatial"
)

func Example() {
	frames, err := write.NewFrames(context.Background(), "-", write.Options{Statuses: []string{"moving"}, Channels: []string{"name"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer frames.Discard()

	offsets := [3][]float32{{0.1}, {2}, {0}}
	err = frames.Write(&write.Frame{
		Number: 30, Origin: spatial.Vec{X: 5400000}, IDs: []int64{7},
		Position: offsets, PathPoint: offsets, Velocity: [3][]float32{{1.4}, {0}, {0}},
		PathPercent: []float32{12.5}, Arrived: []bool{false}, Status: []uint8{0},
		Channels: []write.Channel{{Name: "name", Text: []string{"Smith, J."}}},
	})
	fmt.Println(err, frames.Close())
	// Output:
	// frame,id,x,y,z,vx,vy,vz,path_x,path_y,path_z,path_percent,arrived,status,name
	// 30,7,5400000.1,2,0,1.4,0,0,5400000.1,2,0,12.5,false,moving,"Smith, J."
	// <nil> <nil>
}
