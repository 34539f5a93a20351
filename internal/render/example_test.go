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
	if err := render.PNG(context.Background(), &file, s, render.DefaultOptions()); err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height, err)
	// Output: 1280 800 <nil>
}
