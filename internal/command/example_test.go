package command_test

import (
	"context"
	"io"
	"log"
	"os"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

func ExampleRoutes() {
	ctx, console := context.Background(), &command.Console{Out: os.Stdout, Err: io.Discard}
	s, err := console.Load(ctx, "../../examples/first.toml", scene.Options{Set: []string{"target.points=[[8, 5]]", "particles.points=[[0, 0]]"}})
	if err != nil {
		log.Fatal(err)
	}
	if err := command.Routes(ctx, console, s, ""); err != nil {
		log.Fatal(err)
	}
	// Output:
	// id,status,target,cost,length,waypoints
	// 0,ok,0,13,13,0 1 2 5
}
