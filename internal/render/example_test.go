package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/render"
	"github.com/throng-sim/throng/scene"
)

func ExamplePNG() {
	s := &scene.Scene{
		FPS: 30, Settings: throng.DefaultSettings(),
		Graphs: []throng.Graph{throng.NewGraph([]throng.Vec{{}, {X: 1}, {X: 1, Y: 1}})},
	}
	var file bytes.Buffer
	summary, err := render.PNG(context.Background(), &file, s, render.Options{Width: 640, Height: 400, Zoom: 1, Legend: true})
	if err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(&file)
	fmt.Println(summary, size.Width, size.Height, err)
	// Output: frame 0 640 400 <nil>
}
