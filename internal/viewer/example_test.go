package viewer_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/viewer"
	"github.com/throng-sim/throng/scene"
)

func Example() {
	s := &scene.Scene{
		FPS: 30, Settings: throng.DefaultSettings(),
		Graphs: []throng.Graph{throng.NewGraph([]throng.Vec{{}, {X: 1}})},
	}
	v, err := viewer.New(context.Background(), s, viewer.Options{Title: "two waypoints"})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := viewer.Listen(0)
	if err != nil {
		log.Fatal(err)
	}
	defer v.Close()

	ctx, stop := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer stop()
	fmt.Println(listener.Addr().String()[:9], v.Serve(ctx, listener))
	// Output: 127.0.0.1 <nil>
}
