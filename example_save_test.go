package throng_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/throng-sim/throng"
)

func ExampleEngine_Save() {
	ctx, ends := context.Background(), []throng.Vec{{}, {X: 10}}
	first, err := throng.New(throng.DefaultSettings())
	if err != nil {
		log.Panic(err)
	}
	defer first.Close()
	var file bytes.Buffer
	if err := cmp.Or(
		first.SetGraphs(ctx, throng.NewGraph(ends)),
		first.SetGoal(0, throng.Goal{Targets: ends[1:]}),
		first.Add(throng.Particles{Positions: ends[:1]}, nil),
		first.Step(ctx, 2),
		first.Save(&file),
	); err != nil {
		log.Panic(err)
	}

	// The file holds the settings and the graphs too, so this engine needs no set-up.
	second, err := throng.New(throng.DefaultSettings())
	if err != nil {
		log.Panic(err)
	}
	defer second.Close()
	var before throng.Snapshot
	if err := cmp.Or(second.Load(ctx, &file), second.Snapshot(&before), second.Step(ctx, 3)); err != nil {
		log.Panic(err)
	}
	fmt.Printf("went on to x = %.1f\n", second.Positions().At(0).X)
	if err := second.Restore(&before); err != nil {
		log.Panic(err)
	}
	fmt.Printf("rolled back to x = %.1f\n", second.Positions().At(0).X)
	// Output:
	// went on to x = 5.0
	// rolled back to x = 2.0
}
