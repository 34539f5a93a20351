package scene_test

import (
	"context"
	"fmt"

	"github.com/throng-sim/throng/scene"
)

func Example() {
	ctx := context.Background()
	s, err := scene.Load(ctx, "../examples/first.toml", scene.Options{Set: []string{"travel.speed=4"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	run, err := s.Start(ctx)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer run.Close()
	for err == nil && !run.Engine.Counts().Done() {
		err = run.Next(ctx)
	}
	fmt.Println(run.Engine.Counts().Arrived, "arrived by frame", run.Frame(), err)
	// Output: 3 arrived by frame 101 <nil>
}
