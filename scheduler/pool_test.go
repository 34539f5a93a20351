package scheduler_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/throng-sim/throng/scheduler"
)

func ExamplePool_Run() {
	pool := scheduler.New(2)
	defer pool.Close()

	squares := make([]int, 10)
	err := pool.Run(context.Background(), scheduler.Shards(len(squares), 4), func(_, shard int) {
		lo, hi := scheduler.Span(len(squares), 4, shard)
		for i := lo; i < hi; i++ {
			squares[i] = i * i
		}
	})
	fmt.Println(squares, err)
	// Output: [0 1 4 9 16 25 36 49 64 81] <nil>
}

func eachPool(t *testing.T, test func(*testing.T, *scheduler.Pool)) {
	t.Run("nil", func(t *testing.T) { test(t, nil) })
	for _, workers := range []int{1, 2, 7} {
		t.Run(fmt.Sprint(workers), func(t *testing.T) {
			pool := scheduler.New(workers)
			defer pool.Close()
			test(t, pool)
		})
	}
}

func TestEveryShardRunsOnce(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *scheduler.Pool) {
		for shards := range 300 {
			runs, byWorker := make([]int, shards), make([]int, pool.Workers())
			err := pool.Run(t.Context(), shards, func(worker, shard int) {
				runs[shard]++
				byWorker[worker]++
			})
			if err != nil {
				t.Fatal(err)
			}
			for shard, n := range runs {
				if n != 1 {
					t.Fatalf("shard %d of %d ran %d times", shard, shards, n)
				}
			}
		}
	})
}

func TestPanicIsAnErrorAndThePoolLives(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *scheduler.Pool) {
		err := pool.Run(t.Context(), 50, func(_, _ int) { panic("boom") })
		if err == nil || !strings.Contains(err.Error(), "boom") {
			t.Fatalf("got %v", err)
		}
		if err := pool.Run(t.Context(), 50, func(_, _ int) {}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestCancellationStopsNewShards(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *scheduler.Pool) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var ran atomic.Int32
		err := pool.Run(ctx, 1000, func(_, _ int) { cancel(); ran.Add(1) })
		if !errors.Is(err, context.Canceled) || int(ran.Load()) > pool.Workers() {
			t.Fatalf("%d shards ran, error %v", ran.Load(), err)
		}
	})
}

func TestRunDoesNotAllocate(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *scheduler.Pool) {
		ctx, work := t.Context(), func(_, _ int) {}
		if n := testing.AllocsPerRun(100, func() { _ = pool.Run(ctx, 16, work) }); n != 0 {
			t.Fatalf("%v allocations", n)
		}
	})
}

func TestRunAfterClose(t *testing.T) {
	pool := scheduler.New(3)
	pool.Close()
	pool.Close()
	if err := pool.Run(t.Context(), 2, func(_, _ int) {}); !errors.Is(err, scheduler.ErrClosed) {
		t.Fatalf("got %v", err)
	}
}
