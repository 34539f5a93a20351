package throng_test

import (
	"context"
	"fmt"

	"github.com/throng-sim/throng"
)

// Two guards and two alarms, on a corridor with a door that is shut.
func ExampleEngine_CostMatrix() {
	ctx := context.Background()
	engine, err := throng.New(throng.DefaultSettings())
	if err != nil {
		panic(err)
	}
	defer engine.Close()
	if err := engine.SetGraphs(ctx, throng.NewGraph([]throng.Vec{{}, {X: 10}, {X: 20}, {X: 30}})); err != nil {
		panic(err)
	}
	if err := engine.SetEdgesOpen(0, false, [2]int64{2, 3}); err != nil {
		panic(err)
	}
	guards, alarms := []throng.Vec{{}, {X: 30}}, []throng.Vec{{X: 20, Y: 1}, {X: 32}}
	fmt.Println(engine.CostMatrix(ctx, 0, guards, alarms))
	// Output: [[21 +Inf] [+Inf 2]] <nil>
}
